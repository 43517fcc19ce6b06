#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

// From the debug information: where the shim is to stop, and what it can see there. See shim/watch.h.
FileSet plan_to_watch(Program& program, const Build& build, Workshop& workshop);

}  // namespace grader
