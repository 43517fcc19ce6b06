#pragma once

#include "examine/examiner.hpp"

namespace grader {

// Of the programs that a submission's files make, the one to grade. The likeliest stands if it earns
// anything. Another takes its place if it earns nothing and that one does better. One that passes a case
// which the chosen program fails is named as its contender, and stays its alternative.
Submission winner_among(Submission likeliest, Examiner& examiner);

}  // namespace grader
