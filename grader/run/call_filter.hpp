#pragma once

#include <string>

#include "run/kernel.hpp"

namespace grader {

enum class Role { candidate, compiler };

// The seccomp program for a sandboxed process. Unconfined, it only reports reads of input and new processes.
std::string make_call_filter(const Kernel& kernel, Role role, bool confined);

}  // namespace grader
