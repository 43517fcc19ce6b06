#pragma once

#include <string>

#include "judge/position.hpp"

namespace grader {

// A way to fail `contains` or `line-order` that no one place in the output accounts for.
struct Unmet {
  enum class How { missing_text, misplaced_text, missing_line, extra_line };

  How how = How::missing_text;
  std::string text;
  // The text that it must follow, if it was printed only before that.
  std::string after;
  // What was printed that is most like it.
  std::string nearest;
  // How often a line is printed, and how often it should be.
  std::size_t got = 0;
  std::size_t wanted = 0;
  Position at;
};

}  // namespace grader
