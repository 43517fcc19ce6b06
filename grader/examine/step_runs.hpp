#pragma once

#include "examine/subject.hpp"

namespace grader {

// Runs a case again, and records its steps as far as the byte of output at `wrong_at`. There are none unless
// that run goes as the `first` did.
Probe record_steps(Subject& subject, Case wanted, const Transcript& first, std::size_t wrong_at);

}  // namespace grader
