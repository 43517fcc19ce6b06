#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

// Fills in whether a build succeeded, its log, and the messages in that log. They are read as
// "file:line: error: text", which most compilers write.
void record_outcome(Build& build, const ToolRun& run);

// The id of the snippet that a generated file holds, or nothing.
std::string snippet_in(const std::string& file);

}  // namespace grader
