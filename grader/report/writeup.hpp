#pragma once

#include "model/student_report.hpp"
#include "report/result.hpp"

namespace grader {

// The key of a write-up's details that holds the student's own CaseList, which is not for the overview.
inline constexpr const char* students_cases = "students_cases";
// The item of the label that says what kept a part of the program from being run. It takes no price.
inline constexpr const char* unbuilt_parts = "unbuilt";

// `failure` is why the grader could not gather the evidence, if it could not.
Writeup writeup_of(const Handin& handin, const Evidence& evidence, const std::string& failure,
                   const Suite& suite);

}  // namespace grader
