#pragma once

#include "model/submission.hpp"
#include "model/tweak.hpp"

namespace grader {

// Whether a run with these steps reached a line. One that is no statement, such as a function's first or
// last, counts if its function ran, and one outside all functions always does.
bool has_run(const Place& place, const std::vector<Step>& steps, const Submission& submission);

}  // namespace grader
