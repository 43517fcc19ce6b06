#pragma once

#include "explain/fault.hpp"
#include "judge/matcher.hpp"

namespace grader {

struct Diagnosis {
  // In order, each kind of mistake once.
  std::vector<Fault> faults;

  // The output simply stops, short of what is expected. That is the last fault.
  bool cut_short = false;
};

// Explains each difference in turn, for as long as the two dialogues can be brought back into step.
Diagnosis diagnose(const Expectation& expected, const Transcript& actual, const Matcher& matcher);

}  // namespace grader
