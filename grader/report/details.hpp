#pragma once

#include "model/student_report.hpp"
#include "report/json.hpp"

namespace grader {

// What the overview's script shows of one student: the findings as HTML, the source, and each failed case.
Json details_json(const Result& result, const Listing& listing);

// The same for a report of format 1, which has only its HTML.
Json details_json(const StudentReport& report);
// The part of those that shows the program.
Json source_json(const Listing& listing);

// What it shows of a case, whoever's it is.
Json case_outline_json(const Case& wanted);

}  // namespace grader
