#pragma once

// What a suite says of its reference's source.

#include "model/submission.hpp"
#include "model/suite.hpp"
#include "toolchain/workshop.hpp"

namespace grader {

// An error for a constant, a file or a function that the suite names and the reference lacks.
void require_fit(const Suite& suite, const Submission& model, Workshop& workshop);

// The signatures of the reference's functions that these cases' snippets call, and the names of its classes
// that they use.
Strings functions_called_in(const std::vector<Case>& cases, const Submission& model);

}  // namespace grader
