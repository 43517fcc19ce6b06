#pragma once

#include "explain/mistakes.hpp"

namespace grader {

std::string heading_of_steps(const Mistake& mistake);

// For a terminal: the code is padded so that the changes line up.
struct StepRow {
  std::string code;
  std::string changes;
};
std::vector<StepRow> rows_of_steps(const Mistake& mistake);

}  // namespace grader
