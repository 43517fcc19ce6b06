#pragma once

#include "model/adjustment.hpp"
#include "model/suite.hpp"
#include "report/class_reports.hpp"
#include "report/json.hpp"

namespace grader {

// What the overview's script is given.

// What stays the same whatever people decide.
Json suite_data(const Suite& suite);
// The class as it is marked. `rows` is all of adjustments.csv.
Json class_data(const ClassResults& results, const std::vector<Adjustment>& rows);

}  // namespace grader
