#pragma once

#include "model/student_report.hpp"
#include "report/json.hpp"
#include "report/kept_files.hpp"

namespace grader {

// What the overview's script shows of one student: the findings as HTML, and each failed case.
Json details_json(const Result& result, const Suite& suite, const std::vector<ShownFile>& kept = {});
// And of what each case earned.
Json points_json(const Suite& suite, const Grounds& grounds, const Marks& marks);
// And of their program.
Json source_json(const Listing& listing);

// What it shows of a case, whoever's it is.
Json case_outline_json(const Case& wanted);

// A sentence with code in it is a list of text and code by turns.
Json prose_json(std::string_view sentence);

}  // namespace grader
