#pragma once

#include <clocale>

#include "os/files.hpp"

namespace grader {

// Without it, libarchive can neither read nor write a name that is not ASCII. It holds for one thread.
class Utf8Locale {
 public:
  Utf8Locale() : locale_(::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(::uselocale(locale_)) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    ::uselocale(before_);
    if (locale_ != nullptr) ::freelocale(locale_);
  }

 private:
  locale_t locale_;
  locale_t before_;
};

using AddFile = std::function<void(const std::string& name, std::string_view content)>;

// A zip, unless `out` is named as a tar. The same files give the same bytes.
void write_archive(const fs::path& out, const std::function<void(const AddFile&)>& produce,
                   Mode mode = Mode::data);

}  // namespace grader
