#pragma once

#include <re2/re2.h>

#include <string>

namespace grader {

struct RegexStyle {
  bool ignore_case = false;
  bool bytes = false;
  bool longest = false;
};

// For a pattern that is known only at run time. Compiling costs more than matching, so each is compiled once.
const RE2& regex_for(const std::string& pattern, RegexStyle style = {});

}  // namespace grader
