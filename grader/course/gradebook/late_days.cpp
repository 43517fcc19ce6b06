#include "gradebook/late_days.hpp"

#include <algorithm>

namespace grader {
namespace {

std::size_t best_within(std::size_t reach, const ScoresByDays& scores) {
  std::size_t best = 0;
  for (std::size_t days = 1; days <= reach; ++days) {
    if (scores[days] > scores[best]) best = days;
  }
  return best;
}

Spending spending_on(const ScoresByDays& scores, std::size_t at_least, std::size_t at_most) {
  const std::size_t reach = std::min(at_most, scores.size() - 1);
  for (std::size_t days = 0; days <= reach; ++days) {
    if (!scores[days]) return {days, Spending::Wait::for_a_person, reach};
  }
  const std::size_t days = best_within(reach, scores);
  if (days > at_least) return {days, Spending::Wait::for_the_bank, days};
  return {days};
}

}  // namespace

std::vector<Spending> spend_late_days(std::size_t bank, const std::vector<ScoresByDays>& works) {
  std::vector<Spending> all;
  std::size_t held = 0;
  for (const ScoresByDays& scores : works) {
    const Spending& spending = all.emplace_back(spending_on(scores, bank - std::min(held, bank), bank));
    held += spending.held;
    if (spending.wait == Spending::Wait::none) bank -= spending.days;
  }
  return all;
}

}  // namespace grader
