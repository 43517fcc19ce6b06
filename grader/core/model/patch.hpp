#pragma once

#include "text/fields.hpp"
#include "text/strings.hpp"

namespace grader {

struct Patch {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::string text;

  FIELDS(Patch, offset, size, text);
};

// They are in order. One that starts inside another is passed over.
inline std::string patched(std::string_view text, const std::vector<Patch>& patches) {
  std::string result;
  std::size_t copied = 0;
  for (const Patch& patch : patches) {
    if (patch.offset < copied) continue;
    result.append(text.substr(copied, patch.offset - copied)).append(patch.text);
    copied = std::min(patch.offset + patch.size, text.size());
  }
  return result.append(text.substr(copied));
}

}  // namespace grader
