#pragma once

// Each half of a mixed build may have helper functions that the other knows nothing of.

#include "model/submission.hpp"

namespace grader {

// Gives the reference's another name where the student has one of the same.
void part_helpers(Submission& mixed);

// Brings in those of the student's that lie in files which the reference's have replaced.
void bring_helpers(Submission& mixed, const Submission& student);

}  // namespace grader
