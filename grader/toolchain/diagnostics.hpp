#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

// Fills in whether a build succeeded, its log, and the messages in that log. They are read as
// "file:line: error: text", which most compilers write.
void record_outcome(Build& build, const ToolRun& run);

}  // namespace grader
