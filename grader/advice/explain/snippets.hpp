#pragma once

// Why a case could not be run, and which of the student's functions a snippet is about.

#include "explain/inquiry.hpp"

namespace grader {

// For a case with no verdict. Nothing if its build is not the reason.
std::optional<Fault> obstacle_to(const Case& wanted, const Evidence& evidence, const Suite& suite);

// So that faults in different functions are not taken for one.
std::string subject_of(const Case& wanted);

// Its snippet, or for one of a course's tests, as much of the source as ran.
std::optional<Snippet> code_behind(const Case& wanted, const Transcript& run);
// The last of the student's functions that the test calls, if it shows any.
std::string function_under_test(const Transcript& run, const Submission& submission);

void point_at_definition(Mistake& mistake, const Inquiry& inquiry);

}  // namespace grader
