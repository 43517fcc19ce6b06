#pragma once

#include "model/student_report.hpp"
#include "report/result.hpp"

namespace grader {

// `failure` is why the grader could not gather the evidence, if it could not.
Writeup writeup_of(const Handin& handin, const Evidence& evidence, const std::string& failure,
                   const Suite& suite);

}  // namespace grader
