#pragma once

#include "explain/inquiry.hpp"

namespace grader {

// Under the instructor's driver, faults in different functions can look alike. Cases that run none of the
// same code of the student's cannot share a cause, so their faults are marked as unlike.
void separate_causes(const Inquiry& inquiry, const Suite& suite);

}  // namespace grader
