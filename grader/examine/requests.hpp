#pragma once

#include "model/suite.hpp"
#include "run/program.hpp"

namespace grader {

// How a case is put to a program: stopped early once it can earn nothing. It refers to the case.
RunRequest request_for(const Case& wanted);
// The same, left to run on.
RunRequest patient_request_for(const Case& wanted);

std::string digest_of_expectation(const Case& wanted);

}  // namespace grader
