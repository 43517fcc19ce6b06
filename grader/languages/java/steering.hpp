#pragma once

#include "model/submission.hpp"
#include "text/paths.hpp"

namespace grader {

// The source with GraderDraws.java beside it, or nothing if it names no generator.
std::optional<Submission> with_our_generators(Submission source);

// Of what javac made of that, the classes that change when our generators take the place of Java's. Nothing
// if any cannot be changed.
std::optional<FileSet> steered_classes(const FileSet& built);

}  // namespace grader
