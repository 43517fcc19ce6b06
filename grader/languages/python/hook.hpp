#pragma once

#include "shim/settings.h"
#include "toolchain/driver.hpp"

namespace grader {

// Otherwise begin() of hook/sitecustomize.py is called as Python starts.
inline constexpr const char* driver_says_when_to_begin = "GRADER_BEGINS=when the driver says";
inline constexpr const char* first_line_is_when_to_begin = "GRADER_BEGINS=at the first line";

// Those that are read only after begin(), so that runs which differ in them can share a server.
inline Strings variables_of_a_python_run() {
  return {driver_variable, whole_loading_variable, SHIM_LINES, SHIM_WATCH, "GRADER_WATCHED"};
}

}  // namespace grader
