#pragma once

#include "model/submission.hpp"

namespace grader {

// Moves a program's files to the paths that were asked for, which is where a course's tests look for them.
// Gives the name that each had.
std::map<std::string, std::string> place_as_asked(Submission& source, const Strings& asked);

}  // namespace grader
