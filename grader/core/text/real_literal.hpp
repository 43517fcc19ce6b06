#pragma once

#include <fmt/format.h>

#include <string>

namespace grader {

// As source spells it: 4.0, and not 4. Versions of fmt differ on what "{:#}" gives.
inline std::string real_literal(double value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

}  // namespace grader
