#pragma once

#include "model/submission.hpp"
#include "model/suite.hpp"

namespace grader {

// The functions and classes that the reference's part of a mixed build uses, and that these files of a
// student's must define: "Board::move(int, int)", "Board".
Strings needed_from(const Strings& student_files, const Submission& model, const Suite& suite);

// Those of the suite's `functions` that its snippets name.
Strings functions_named_by_snippets(const Suite& suite);

}  // namespace grader
