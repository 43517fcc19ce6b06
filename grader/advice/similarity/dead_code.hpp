#pragma once

#include "similarity/reading.hpp"

namespace grader {

// Leaves out statements that cannot run, functions that nothing calls, and variables that nothing reads. The
// functions that a task asks for are called from elsewhere. It gives the names of those that it left out.
Names leave_out_dead_code(ProgramReading& program, const Names& asked_for);

}  // namespace grader
