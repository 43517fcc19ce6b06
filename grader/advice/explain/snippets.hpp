#pragma once

// Why a case could not be run, and which of the student's functions a snippet is about.

#include "explain/inquiry.hpp"

namespace grader {

// For a case with no verdict. Nothing if its build is not the reason.
std::optional<Fault> obstacle_to(const Case& wanted, const Evidence& evidence, const Suite& suite);

// So that faults in different functions are not taken for one.
std::string subject_of(const Case& wanted);

void point_at_definition(Mistake& mistake, const Inquiry& inquiry);

}  // namespace grader
