#pragma once

#include "examine/ending.hpp"

namespace grader {

// A script's top level may fill a table that its functions need, or be a demonstration that spoils one. So a
// snippet passes if it does after the definitions alone, or after all that comes before the first read. A
// patient request expects nothing yet, and gets the run that the program's author must have meant.
Transcript with_the_better_loading(const Case& wanted, const RunRequest& request, Transcript of_definitions,
                                   const RunOnce& run_with_all);

}  // namespace grader
