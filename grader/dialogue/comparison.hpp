#pragma once

#include <array>
#include <optional>
#include <tuple>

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

  [[nodiscard]] bool any_space() const {
    return trailing_space || blank_lines || spacing || space_amount || outer_space || carriage_returns;
  }
  [[nodiscard]] auto fields() const {
    return std::tie(trailing_space, blank_lines, spacing, space_amount, outer_space, carriage_returns,
                    letter_case);
  }
};

inline constexpr std::array ignore_names{std::pair{"trailing-space", &Ignore::trailing_space},
                                         std::pair{"blank-lines", &Ignore::blank_lines},
                                         std::pair{"spacing", &Ignore::spacing},
                                         std::pair{"letter-case", &Ignore::letter_case},
                                         std::pair{"space-amount", &Ignore::space_amount},
                                         std::pair{"outer-space", &Ignore::outer_space},
                                         std::pair{"carriage-returns", &Ignore::carriage_returns}};

// A number may be off by either amount.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
  // Where a whole number is expected, only that number will do.
  bool exact_integers = false;

  [[nodiscard]] auto fields() const { return std::tie(absolute, relative, exact_integers); }
};

struct Comparison {
  Ignore ignore;
  std::optional<Tolerance> tolerance;
  bool order = true;

  [[nodiscard]] auto fields() const { return std::tie(ignore, tolerance, order); }
};

}  // namespace grader
