#pragma once

#include "judge/compared.hpp"

namespace grader {

// A row also ends where a line was typed, so that a prompt is not part of the line that follows it.
enum class Unit { row, line };

// Expects the same lines, in the order in which the run has them.
Compared in_the_runs_order(Compared reading, Unit unit);

}  // namespace grader
