#pragma once

// Snippets in C and C++. Each is added at the end of the unit that knows its names, so that it sees static
// functions and classes that no header declares.

#include "languages/c/shortcuts.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

// Before the units are added to the job's inputs. Gives the name of the driver's own unit.
std::string add_c_driver(Compilation& job, const Submission& source, const Strings& units,
                         const BuildOptions& options, bool is_c);

// For each function that the linker missed, a stand-in that reports it. So only the snippets that reach one
// fail. `log` must have its names mangled.
std::string stand_ins_for_missing(const std::string& log);

}  // namespace grader
