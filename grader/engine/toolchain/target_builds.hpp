#pragma once

// From what was handed in to the builds that one Target's cases are judged on.

#include "model/suite.hpp"
#include "toolchain/salvage.hpp"

namespace grader {

// Gives the names that it did not find.
Strings set_constants(Submission& source, const Constants& constants, Workshop& workshop);

SnippetBuilds same_for_all(const BuildOptions& options, Build build);

// `model` is as for compose().
SnippetBuilds build_target(const Submission& student, const Suite& suite, const Submission* model,
                           const BuildOptions& options, const Rescue& rescue, Workshop& workshop);

}  // namespace grader
