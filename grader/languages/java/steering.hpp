#pragma once

#include "model/submission.hpp"

namespace grader {

// The source with Java's generators exchanged for those of GraderDraws.java, or nothing if it uses none.
// Every line keeps its number.
std::optional<Submission> with_steered_draws(Submission source);

}  // namespace grader
