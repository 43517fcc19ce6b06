#pragma once

#include "cli/command.hpp"

namespace grader {

// Writes a suite for an assignment's folder, once it has run. False if the folder has no tests.
bool init_from_tests(const Invocation& call);

}  // namespace grader
