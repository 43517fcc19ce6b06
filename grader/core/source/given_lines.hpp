#pragma once

// Telling a student's lines from those that they were given. Layout and comments do not count.

#include <set>

#include "model/submission.hpp"

namespace grader {

std::set<int> lines_from(std::string_view given, std::string_view text, const Syntax& syntax);

// The first line of `text` at which its code is not that of `given`.
std::optional<int> first_change(std::string_view given, std::string_view text, const Syntax& syntax);

}  // namespace grader
