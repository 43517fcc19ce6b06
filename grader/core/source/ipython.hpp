#pragma once

#include <string>

namespace grader {

// One cell of a notebook without IPython's own syntax. Lines keep their numbers, and the last has its
// newline. `is_first` if no code comes before it.
std::string plain_python(const std::string& cell, bool is_first);

}  // namespace grader
