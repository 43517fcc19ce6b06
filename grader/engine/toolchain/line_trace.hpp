#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

// The trace of a runtime that knows its own lines. Each event is a line of fields between tabs: a letter as
// in shim/settings.h, a value, the output offset, and then a file and a line for each frame.
std::vector<Event> read_line_trace(std::string_view log, const Build& build);

}  // namespace grader
