#pragma once

#include "classroom/intake.hpp"
#include "classroom/lms/lms.hpp"

namespace grader {

// Adds one student to the intake, with each of their attempts, and says what became of each entry. `lms` is
// null for a plain folder, and `place` is as in Origin.
void receive_student(const std::string& student, const std::vector<ClaimedEntry>& items, const Suite& suite,
                     const Lms* lms, const std::string& place, Intake& intake);

}  // namespace grader
