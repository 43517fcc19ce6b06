#pragma once

#include "model/suite.hpp"

namespace grader {

// Whether a notebook may be part of the program, and is not a scratch pad beside the files that were asked
// for.
bool notebook_counts(const Suite& suite, const FileSet& files, const std::string& name);

}  // namespace grader
