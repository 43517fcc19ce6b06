#pragma once

#include <string_view>

namespace grader {

// * stands for any text, and ? for one character. The pattern may leave out a test's file or class.
bool names_test(std::string_view pattern, std::string_view name);

// * stays within a folder, and ** does not. The pattern may leave out the folders above and the files below.
bool names_path(std::string_view pattern, std::string_view path);

}  // namespace grader
