#pragma once

#include "gradebook/marked_assignment.hpp"
#include "os/files.hpp"

namespace grader {

// Each of the plan's results folders, marked by today's decisions, in the plan's order. Nothing in them is
// changed. The error names every one that cannot be used. Their paths start from `base`.
MarkedAssignments read_assignments(const TermPlan& plan, const fs::path& base, unsigned jobs);

}  // namespace grader
