#pragma once

#include "model/adjustment.hpp"
#include "model/roll.hpp"
#include "model/rubric.hpp"

namespace grader {

// When the clocks last show the deadline's time of day, that many days on; or when they jump past it.
Instant end_of_late_day(Instant due, long long days, const Roll& roll);

// Nothing when it cannot be known. The LMS's own word counts for more than our deadline.
std::optional<bool> is_late(const Handin& handin, const Roll& roll);

struct Lateness {
  std::optional<bool> is_late;
  // How long after the deadline, if it is late and that is known. A day runs to the same time on the
  // next, and counts as 24 hours even if the clocks change in it.
  std::optional<Seconds> by;
  // This student's own deadline.
  std::optional<Adjustment> extension;
  // There is a deadline, and nothing says whether it was met.
  bool is_undated = false;

  [[nodiscard]] long long days_begun() const;
};

Lateness lateness_of(const Handin& handin, const Roll& roll, const Rubric& rubric,
                     const Decisions& decisions);

// The attempts, from 0, of which the one with the best mark counts.
std::vector<std::size_t> attempts_to_mark(const Handin& handin, const Roll& roll, const Rubric& rubric,
                                          const Decisions& decisions);

// After `git pull`, what was pushed in time may be on a late merge's other side. This is the id of such a
// merge, if the rubric might have chosen that side.
std::string merge_of_timely_work(const Handin& handin, const Roll& roll, const Rubric& rubric,
                                 const Decisions& decisions);

}  // namespace grader
