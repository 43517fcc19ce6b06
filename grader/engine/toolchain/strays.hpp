#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

// A draft or an editor's leftover beside the program must not cost the marks for it.
Build build_without_strays(const Submission& submission, const BuildOptions& options,
                           const std::function<Build(const Strings& units)>& build_units);

// The source as far as the program uses it.
Submission without_strays(const Build& build);

// Less the other units, though not the files that these include.
Submission with_only(Submission submission, const Strings& units);

}  // namespace grader
