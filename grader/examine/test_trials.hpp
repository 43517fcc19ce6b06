#pragma once

#include "repair/search.hpp"

namespace grader {

// Makes a round's launch, with this plan for the driver.
using RunTrials = std::function<Trials(const Round&, const std::string& plan)>;

// Rounds of a course's tests. Starting a trial costs more than most tests do, so rounds with the same tweaks
// share their trials, as far as the program gets.
std::vector<Trials> try_on_tests(const std::vector<Round>& rounds, const Suite& suite, const RunTrials& run);

bool can_share_trials(const Round& one, const Round& other);

}  // namespace grader
