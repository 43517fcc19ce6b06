#pragma once

#include <string>

#include "run/kernel.hpp"

namespace grader {

// A `server` runs many cases of one candidate: see shim/server.h.
enum class Role { candidate, compiler, server };

// The seccomp program for a sandboxed process. Unconfined, it only reports reads of input, timers and new
// processes.
std::string make_call_filter(const Kernel& kernel, Fence fence, Role role, bool confined);

}  // namespace grader
