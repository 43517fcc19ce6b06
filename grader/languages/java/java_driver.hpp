#pragma once

// Snippets in Java.

#include "toolchain/toolchain.hpp"

namespace grader {

// Each snippet is a class in a file of its own, so that an error names it.
Submission with_java_driver(Submission source, const BuildOptions& options);

// java.util has a Stack too.
void note_borrowed_classes(Build& build, const BuildOptions& options);

}  // namespace grader
