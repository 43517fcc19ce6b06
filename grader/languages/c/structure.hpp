#pragma once

// Functions, calls and loops of C and C++, from the compiler's assembly and its preprocessed source.

#include "languages/c/shortcuts.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

// False if the compiler would not give them.
bool gather_structure(const Compilation& job, const Build& build, Workshop& workshop, CodeFacts& facts);

}  // namespace grader
