#pragma once

#include "explain/inquiry.hpp"

namespace grader {

// Behaviour that the language leaves undefined.

void explain_crash(Mistake& mistake, const Probe& trace, const Inquiry& inquiry);

// True if the wrong output seems to come from memory that was never set.
bool explain_unset_memory(Mistake& mistake, const Inquiry& inquiry);

// For wrong output that may come from a bad index or a missing return, though nothing crashed.
void look_for_misuse(Mistake& mistake, const Inquiry& inquiry);

// A case goes as it does only because the suite has unset memory hold 0.
struct RelianceOnZero {
  std::size_t example = 0;
  // Where the compiler can tell.
  std::string variable;
  std::optional<SourceLine> source;
};

std::optional<RelianceOnZero> find_reliance_on_zero(const Inquiry& inquiry);

}  // namespace grader
