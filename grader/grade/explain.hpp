#pragma once

#include "grade/result.hpp"
#include "grade/subject.hpp"

namespace grader {

// Runs a few of the failed cases again to find each mistake's source line, seed or undefined behaviour.
// It changes no verdict and no score. `reference` may be null.
void explain(Result& result, Subject& subject, Subject* reference, bool with_hidden);

SourceLine source_line(const Submission& submission, const std::string& file, int line);

}  // namespace grader
