#pragma once

#include <map>

#include "text/fields.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace grader {

// The compiler or interpreter that a language's programs are given to on this machine.
struct Tool {
  std::string language;
  std::string path;
  // As "12.2.0". Empty if it does not say.
  std::string version;
  bool is_clang = false;
  // One that comes sooner on the PATH, but is too old or cannot run in the sandbox.
  std::string passed_over;

  // The first parts of its version, as "3.11".
  [[nodiscard]] std::string release(std::size_t parts) const {
    const auto all = split(version, '.');
    return join(
        Strings(all.begin(), all.begin() + std::min(std::ssize(all), static_cast<std::ptrdiff_t>(parts))),
        ".");
  }
  [[nodiscard]] bool is_at_least(std::string_view least) const {
    return !natural_less(version + ".0.0", least);
  }
  [[nodiscard]] std::string description() const {
    return base_name(path) + (version.empty() ? "" : " " + version) + " (" + path + ")";
  }
  FIELDS(Tool, language, path, version, is_clang, passed_over);
};

// What a suite asks of a machine.
struct Requirements {
  // The least, by language.
  std::map<std::string, std::string> versions;
  // Those that Python must be able to import.
  Strings modules;
  std::string file;
  int line = 0;

  FIELDS(Requirements, versions, modules, file, line);
};

}  // namespace grader
