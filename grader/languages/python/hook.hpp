#pragma once

#include "shim/settings.h"
#include "toolchain/driver.hpp"

namespace grader {

// Those that are read only after begin() of hook/sitecustomize.py, so that runs which differ in them can
// share a server.
inline Strings variables_of_a_python_run() {
  return {driver_variable, whole_loading_variable, SHIM_LINES, SHIM_WATCH, "GRADER_WATCHED"};
}

}  // namespace grader
