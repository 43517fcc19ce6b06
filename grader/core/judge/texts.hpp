#pragma once

#include "judge/compared.hpp"

namespace grader {

// Expects the run's own output, with each text written as it should be where the run has it with slips.
Compared with_texts_in_place(Compared reading, const Strings& texts, bool in_any_order);

}  // namespace grader
