#pragma once

#include "judge/matcher.hpp"
#include "model/suite.hpp"

namespace grader {

// The first line that was not asked for at its place in the output.
struct OrderBreak {
  enum class How { early, late, never };

  How how = How::early;
  std::size_t line = 0;
};

// For output that the matcher accepts: each stretch between two typed lines must match by itself.
std::optional<OrderBreak> check_order(const Case& wanted, const Transcript& actual, const Matcher& matcher);

}  // namespace grader
