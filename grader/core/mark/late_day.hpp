#pragma once

#include "model/roll.hpp"

namespace grader {

// When the clocks last show the deadline's time of day, that many days on; or when they jump past it.
Instant end_of_late_day(Instant due, long long days, const Roll& roll);

}  // namespace grader
