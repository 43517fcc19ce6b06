#include "judge/order.hpp"

namespace grader {

std::optional<OrderBreak> check_order(const Case& wanted, const Transcript& actual, const Matcher& matcher) {
  using enum OrderBreak::How;
  if (!wanted.comparison.order) return std::nullopt;
  const auto& lines = wanted.expected.typed;
  Position from;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i >= actual.typed.size()) {
      // A program that never waits where we can see may have taken its input all the same.
      const bool unseen = !actual.typed.empty() && !actual.typed.back().seen_waiting;
      return unseen ? std::nullopt : std::optional(OrderBreak{never, i});
    }
    if (!actual.typed[i].seen_waiting) continue;
    const Position to{lines[i].offset, std::max(from.actual, actual.typed[i].offset)};
    if (const auto at = matcher.mismatch(from, to))
      return OrderBreak{at->expected < to.expected ? early : late, i};
    from = to;
  }
  return std::nullopt;
}

}  // namespace grader
