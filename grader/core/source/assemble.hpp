#pragma once

#include "model/submission.hpp"
#include "model/suite.hpp"

namespace grader {

// Picks the program out of what was handed in. Nothing if there is no source among the files.
std::optional<Submission> assemble(const Suite& suite, const FileSet& files);

}  // namespace grader
