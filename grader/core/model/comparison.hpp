#pragma once

#include <optional>

#include "text/fields.hpp"

namespace grader {

// Differences that a suite forgives. By default there are none.
struct Ignore {
  bool trailing_space = false;
  bool blank_lines = false;
  bool spacing = false;
  bool space_amount = false;
  bool outer_space = false;
  bool carriage_returns = false;
  bool letter_case = false;
  // These change what is compared, and the matcher knows nothing of them. See judge/compared.hpp.
  bool prompts = false;
  bool line_order = false;
  bool output = false;

  [[nodiscard]] bool any_space() const {
    return trailing_space || blank_lines || spacing || space_amount || outer_space || carriage_returns;
  }
  FIELDS(Ignore, trailing_space, blank_lines, spacing, space_amount, outer_space, carriage_returns,
         letter_case, prompts, line_order, output);
};

// A number may be off by either amount.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
  // Where a whole number is expected, only that number will do.
  bool exact_integers = false;

  FIELDS(Tolerance, absolute, relative, exact_integers);
};

struct Comparison {
  Ignore ignore;
  std::optional<Tolerance> tolerance;
  bool order = true;

  FIELDS(Comparison, ignore, tolerance, order);
};

}  // namespace grader
