#pragma once

#include "model/roll.hpp"

namespace grader {

// Nothing when it cannot be known. The LMS's own word counts for more than our deadline.
inline std::optional<bool> is_late(const Handin& handin, std::optional<Instant> due) {
  if (handin.flagged_late || !due || !handin.handed_in) return handin.flagged_late;
  return *handin.handed_in > *due;
}

}  // namespace grader
