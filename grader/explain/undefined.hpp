#pragma once

#include "explain/inquiry.hpp"

namespace grader {

// Behaviour that the language leaves undefined.

void explain_crash(Mistake& mistake, const Probe& trace, const Inquiry& inquiry);

// True if the wrong output seems to come from memory that was never set.
bool explain_unset_memory(Mistake& mistake, const Inquiry& inquiry);

}  // namespace grader
