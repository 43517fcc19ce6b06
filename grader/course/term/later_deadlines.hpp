#pragma once

#include "classroom/markbook.hpp"
#include "gradebook/marked_assignment.hpp"

namespace grader {

// Each student's work, with its mark against every deadline that the term could give it. An extra day or a
// late day is one more `due` row for that student, so the rules of a mark stay where they are.
std::vector<HandedWork> works_by_deadline(const ResultsFolder& folder, const Markbook& book,
                                          const std::vector<Adjustment>& rows, const TermPlan& plan);

}  // namespace grader
