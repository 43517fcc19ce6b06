#pragma once

#include <vector>

#include "classroom/intake.hpp"

namespace grader {

struct Attempt {
  EarlierAttempt facts;
  Handed work;
};

// One student's, the latest last.
using History = std::vector<Attempt>;

// In place of the attempts that these had.
void take_history(const History& history, Handin& handin, Attempts& attempts);

// Adds those of a download to those that a results folder knows. One that is known keeps its place, and a new
// one is the latest unless something shows that it is not. `is_plain` is for a download from no LMS.
History merged(History known, const History& downloaded, bool is_plain, const Spool& spool);

}  // namespace grader
