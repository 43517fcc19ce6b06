#pragma once

// What a Python program's libraries need of a run, and what a run found that the machine has not.

#include "toolchain/toolchain.hpp"

namespace grader {

// Written by hook/sitecustomize.py.
inline constexpr const char* python_wants_report = ".grader-wants";

// Sets `Build::extras`.
void provide_for_libraries(Build& build, const Submission& submission, Workshop& workshop);

void read_python_wants(Transcript& run, const Build& build);

}  // namespace grader
