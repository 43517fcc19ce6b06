#pragma once

#include "model/submission.hpp"

namespace grader {

// The bytes of a file's text that give a constant its value.
struct ConstantsValue {
  std::string file;
  std::string name;
  std::size_t start = 0;
  std::size_t end = 0;
};

// For a language with no parser to ask: macros, enumerators, what is declared constant, and what is set
// outside all braces.
std::vector<ConstantsValue> constants_by_tokens(const Submission& source, const Strings& names);

}  // namespace grader
