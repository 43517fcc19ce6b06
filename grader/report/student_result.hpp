#pragma once

#include "report/result.hpp"

namespace grader {

// What a student may see: the result of their PublicView, with as much help as the suite gives; and besides
// that only the mark, and each hidden case's name, verdict and points.
Result result_for_student(const Evidence& evidence, const Suite& suite);
// The same, where the instructor's has been made already.
Result result_for_student(const Evidence& evidence, const Suite& suite, const Result& whole);

// For a student who handed in nothing that can be built, or whom the grader failed.
Result nothing_to_grade(const Suite& suite, const std::string& label, const std::string& reason);

// The instructor's labels, each with what the student is to read for it.
std::vector<Label> labels_for_both(std::vector<Label> labels, const Result& for_student);

}  // namespace grader
