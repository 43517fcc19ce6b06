#pragma once

#include "examine/snapshots.hpp"
#include "model/submission.hpp"

namespace grader {

// What each line did, from how things stood as it and the next one began. They end with the one that printed
// the byte at `wrong_at`, or else with the run. Only the last few are given, and of a long loop the first and
// last rounds.
std::vector<Moment> last_moments(const Transcript& run, std::size_t wrong_at, const Submission& submission);

}  // namespace grader
