#include "mark/lateness.hpp"

#include <algorithm>
#include <utility>

namespace grader {
namespace {

constexpr Seconds whole_day = 86'400;

Seconds span_on_the_clocks(Instant due, Instant handed_in, const Roll& roll) {
  long long days = std::max<long long>(0, (handed_in - due) / whole_day + 1);
  while (days > 0 && end_of_late_day(due, days, roll) >= handed_in) --days;
  return days * whole_day + std::min(whole_day, handed_in - end_of_late_day(due, days, roll));
}

// Those that the rubric chooses among. People commit much that is no new try at the task.
std::vector<std::size_t> attempts_in_the_running(const Handin& handin, const Roll& roll, const Rubric& rubric,
                                                 const Decisions& decisions) {
  std::vector<std::size_t> running;
  std::string source_before;
  for (std::size_t index = 0; index <= handin.earlier.size(); ++index) {
    const Handin then = handin.at(index);
    const Commit& commit = then.origin.commit;
    const bool is_unchanged =
        std::exchange(source_before, then.origin.digest) == then.origin.digest && !commit.id.empty();
    if (commit.is_given || (is_unchanged && lateness_of(then, roll, rubric, decisions).is_late == true))
      continue;
    if (is_unchanged && !running.empty() && running.back() + 1 == index) running.pop_back();
    running.push_back(index);
  }
  if (running.empty()) running.push_back(handin.earlier.size());
  return running;
}

}  // namespace

Instant end_of_late_day(Instant due, long long days, const Roll& roll) {
  Instant end = due + days * whole_day;
  for (const auto& [at, forward] : roll.clock_changes) {
    if (days > 0 && at > due && at <= std::max(end, end - forward)) end = std::max(at, end - forward);
  }
  return end;
}

std::optional<bool> is_late(const Handin& handin, const Roll& roll) {
  return lateness_of(handin, roll, {}, {}).is_late;
}

long long Lateness::days_begun() const { return (by.value_or(0) + whole_day - 1) / whole_day; }

Lateness lateness_of(const Handin& handin, const Roll& roll, const Rubric& rubric,
                     const Decisions& decisions) {
  Lateness lateness;
  std::optional<Instant> due = roll.due;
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
    lateness.is_undated = due && !flagged;
    return lateness;
  }
  const Seconds by = span_on_the_clocks(*due, *handed_in, roll);
  lateness.is_late = flagged != false && (by > grace || (flagged && !rubric.late && own == nullptr));
  if (lateness.is_late == true) lateness.by = by;
  return lateness;
}

std::vector<std::size_t> attempts_to_mark(const Handin& handin, const Roll& roll, const Rubric& rubric,
                                          const Decisions& decisions) {
  const std::size_t latest = handin.earlier.size();
  if (const Adjustment* chosen = decision_on(decisions, "attempt"))
    return {std::min(static_cast<std::size_t>(chosen->number) - 1, latest)};
  const auto choice = rubric.late ? rubric.late->attempt : LatePolicy::Choice::latest;
  std::vector<std::size_t> running = attempts_in_the_running(handin, roll, rubric, decisions);
  if (choice == LatePolicy::Choice::best) return running;
  for (std::size_t i = running.size(); choice == LatePolicy::Choice::latest_on_time && i-- > 0;) {
    if (lateness_of(handin.at(running[i]), roll, rubric, decisions).is_late != true) return {running[i]};
  }
  return {running.back()};
}

std::string merge_of_timely_work(const Handin& handin, const Roll& roll, const Rubric& rubric,
                                 const Decisions& decisions) {
  if (!rubric.late || handin.origin.commit.id.empty()) return "";
  const auto is_on_time = [&](Instant time) {
    return lateness_of({.handed_in = time}, roll, rubric, decisions).is_late != true;
  };
  bool has_late_work = false;
  for (std::size_t index = 1; index <= handin.earlier.size(); ++index) {
    const bool is_latest = index == handin.earlier.size();
    const Origin& origin = is_latest ? handin.origin : handin.earlier[index].origin;
    if (origin.digest == handin.earlier[index - 1].origin.digest ||
        is_on_time((is_latest ? handin.handed_in : handin.earlier[index].handed_in).value_or(0)))
      continue;
    const bool may_be_all_there_is =
        !std::exchange(has_late_work, true) && origin.digest == handin.origin.digest;
    if (std::ranges::any_of(origin.commit.merged, is_on_time) &&
        (may_be_all_there_is || rubric.late->attempt != LatePolicy::Choice::latest))
      return origin.commit.id;
  }
  return "";
}

}  // namespace grader
