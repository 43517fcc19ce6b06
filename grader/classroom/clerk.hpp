#pragma once

#include "classroom/intake.hpp"
#include "classroom/lms/claims.hpp"

namespace grader {

struct ClaimedEntry {
  const Entry* entry;
  Claim claim;
};

// Adds one student to the intake, with each of their attempts, and says what became of each entry.
void receive_student(const std::string& student, const std::vector<ClaimedEntry>& items, const Suite& suite,
                     bool attempts_add_up, Intake& intake);

}  // namespace grader
