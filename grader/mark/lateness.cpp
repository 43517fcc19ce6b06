#include "mark/lateness.hpp"

#include <numeric>

namespace grader {

std::optional<bool> is_late(const Handin& handin, std::optional<Instant> due) {
  return lateness_of(handin, due, {}, {}).is_late;
}

long long Lateness::days_begun() const {
  constexpr Seconds day = 86'400;
  return (by.value_or(0) + day - 1) / day;
}

Lateness lateness_of(const Handin& handin, std::optional<Instant> due, const Rubric& rubric,
                     const Decisions& decisions) {
  Lateness lateness;
  std::optional<Instant> handed_in = handin.handed_in;
  std::optional<bool> flagged = handin.flagged_late;
  if (const Adjustment* time = decision_on(decisions, "handed-in")) {
    handed_in = static_cast<Instant>(time->number);
    flagged.reset();
  }
  const Adjustment* own = decision_on(decisions, "due");
  if (own != nullptr) {
    lateness.extension = *own;
    due = static_cast<Instant>(own->number);
  }
  const Seconds grace = rubric.late ? rubric.late->grace : 0;
  if (!due || !handed_in) {
    lateness.is_late = flagged && own != nullptr && own->student != everyone ? false : flagged;
  } else if (flagged == false ||
             (*handed_in <= *due + grace && (rubric.late || own != nullptr || !flagged))) {
    lateness.is_late = false;
  } else {
    lateness.is_late = true;
    lateness.by = *handed_in - *due;
  }
  return lateness;
}

std::vector<std::size_t> attempts_to_mark(const Handin& handin, std::optional<Instant> due,
                                          const Rubric& rubric, const Decisions& decisions) {
  const std::size_t latest = handin.earlier.size();
  if (const Adjustment* chosen = decision_on(decisions, "attempt"))
    return {std::min(static_cast<std::size_t>(chosen->number) - 1, latest)};
  const auto choice = rubric.late ? rubric.late->attempt : LatePolicy::Choice::latest;
  if (choice == LatePolicy::Choice::best) {
    std::vector<std::size_t> all(latest + 1);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  for (std::size_t index = latest + 1; choice == LatePolicy::Choice::latest_on_time && index-- > 0;) {
    if (lateness_of(handin.at(index), due, rubric, decisions).is_late != true) return {index};
  }
  return {latest};
}

}  // namespace grader
