#pragma once

// The audit of a suite that is still being written. It looks for proofs only among cases that are at hand,
// which lets one build of all the mutants do most of the work.

#include "explore/first_cases.hpp"

namespace grader {

struct Strengthened {
  // The examples that the reference repeats, and then the spares that close a hole.
  std::vector<Case> cases;
  std::size_t added = 0;
  std::size_t mutants = 0;
  std::size_t caught = 0;
  // Those beyond the effort, which are not among `mutants`.
  std::size_t untried = 0;
};

Strengthened strengthen(const OpenWith& open, const FirstCases& first, const Effort& effort);

}  // namespace grader
