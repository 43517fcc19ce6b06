#pragma once

#include "classroom/roster.hpp"
#include "gradebook/gradebook.hpp"

namespace grader {

// The LMS's sheet, with each total as a mark out of 100 would go into it.
FilledRoster fill_with_totals(const RosterFile& file, const Gradebook& book);

}  // namespace grader
