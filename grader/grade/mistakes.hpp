#pragma once

#include "grade/result.hpp"

namespace grader {

// Gathers the faults of all cases into things to fix, the first in the dialogue first. A fault that merely
// follows from an earlier one is left out. The example is the simplest case, and never a hidden one if
// another will do.
std::vector<Mistake> group_faults(const std::vector<CaseResult>& cases);

// Joins the mistakes that turn out, by their source line or their seed, to be one.
void join_by_source(std::vector<Mistake>& mistakes, const std::vector<CaseResult>& cases);

}  // namespace grader
