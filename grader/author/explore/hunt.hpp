#pragma once

#include <chrono>

#include "explore/explorer.hpp"

namespace grader {

// A search ends at whichever of these it reaches first.
struct HuntBudget {
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  std::size_t tries = SIZE_MAX;
};

struct Hunt {
  // A short, whole dialogue that the candidate fails.
  std::optional<Case> found;
  std::size_t played = 0;
};

Hunt hunt(Explorer& explorer, Subject& candidate, const std::vector<Case>& known, HuntBudget budget,
          unsigned jobs);

// Whether the candidate fails the case, and the reference can be trusted on it.
bool tells_apart(Explorer& explorer, Subject& candidate, const Case& wanted);
// A shorter dialogue that the candidate still fails.
Case shrink(Explorer& explorer, Subject& candidate, const Case& failing);

}  // namespace grader
