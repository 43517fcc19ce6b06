#pragma once

#include "model/built.hpp"

namespace grader {

// What a compiler's warning says may be wrong with a program's logic.
enum class Hazard {
  unset_variable,
  no_return,
  assignment_as_test,
  chained_comparison,
  fixed_test,
  text_comparison,
  wrong_format,
  empty_body,
  misleading_indentation,
  no_effect,
  division_by_zero,
  bad_index,
  // The rest are often harmless.
  precedence,
  dangling_else,
  falls_through,
  never_used,
};

inline bool is_grave(Hazard hazard) { return hazard < Hazard::precedence; }

// Nothing for a warning about style.
std::optional<Hazard> hazard_in(const Diagnostic& warning);

}  // namespace grader
