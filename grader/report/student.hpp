#pragma once

#include "model/student_report.hpp"
#include "report/json.hpp"
#include "report/result.hpp"

namespace grader {

// One student's share of the reports on a class.

// `failure` is why the grader could not gather the evidence, if it could not.
Result result_in_class(const Handin& handin, const Evidence& evidence, const std::string& failure,
                       const Suite& suite);
StudentReport student_report(const Handin& handin, std::optional<Instant> due, const Evidence& evidence,
                             const std::string& failure, const Result& result);

// The student's fields in results.json and the overview, less those of the result.
Json student_json(const StudentRow& row);

// A file name that is safe on any system, and is no other student's.
std::string feedback_name(const std::string& student);

// Why a mark is not the one that was published before, when the cases had these names.
std::string why_mark_moved(const Standing& before, const Strings& cases_before, const Standing& now,
                           const Result& result);

}  // namespace grader
