#pragma once

#include <compare>
#include <cstddef>

namespace grader {

// A byte offset in the expected output, and one in the actual output.
struct Position {
  std::size_t expected = 0;
  std::size_t actual = 0;

  auto operator<=>(const Position&) const =
      default;  // NOLINT(modernize-use-nullptr): the 0 is the compiler's
};

}  // namespace grader
