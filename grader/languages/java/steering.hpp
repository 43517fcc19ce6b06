#pragma once

#include "model/submission.hpp"

namespace grader {

// The source with Java's generators exchanged for those of GraderDraws.java, or nothing if it uses none.
// Every line keeps its number.
std::optional<Submission> with_steered_draws(Submission source);

// That source, less what Random gained in Java 17.
Submission for_java_11(Submission steered);

}  // namespace grader
