#include "classroom/history.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "classroom/origin.hpp"

namespace grader {
namespace {

bool is_same_attempt(const Attempt& now, const Attempt& then, const Spool& spool) {
  if (!now.facts.attempt.empty() || !then.facts.attempt.empty())
    return now.facts.attempt == then.facts.attempt;
  if (!then.facts.origin.digest.empty()) return now.facts.origin.digest == then.facts.origin.digest;
  // An older results folder has only the files that were graded to go by.
  const auto& files = now.work.files;
  return files.empty() == then.work.files.empty() &&
         std::ranges::all_of(then.work.files, [&](const auto& file) {
           return files.contains(file.first) && spool.get(files.at(file.first)) == spool.get(file.second);
         });
}

bool is_dated(const EarlierAttempt& facts) { return facts.handed_in || facts.flagged_late.has_value(); }

// It is in a download that was made after the latest attempt's, so the student has gone back to it.
bool has_come_back(const EarlierAttempt& now, const EarlierAttempt& then, const EarlierAttempt& latest) {
  return latest.origin.packed != 0 &&
         now.origin.packed > std::max(then.origin.packed, latest.origin.packed) && !is_earlier(now, latest);
}

// A copy's files have the time of the copy, and an LMS's sheet tells only of the latest attempt. Where the
// download itself says what is late, the newer one knows of extensions.
void keep_what_was_known(EarlierAttempt& now, const EarlierAttempt& then, bool is_plain, bool is_latest) {
  const bool is_of_later_work = now.handed_in && then.handed_in && *now.handed_in > *then.handed_in;
  const bool is_restated = is_plain                ? now.origin.place == then.origin.place || !is_dated(then)
                           : now.origin.upload > 0 ? !is_earlier(now, then)
                                                   : is_dated(now) && is_latest && !is_of_later_work;
  if (!is_restated) std::tie(now.handed_in, now.flagged_late) = std::tie(then.handed_in, then.flagged_late);
  if (then.origin.digest.empty()) return;
  now.origin.place = then.origin.place;
  now.origin.packed = std::max(now.origin.packed, then.origin.packed);
}

// A new one goes before the last `after` of those known, unless something shows otherwise.
void add_attempt(History& known, Attempt now, std::ptrdiff_t after, bool is_plain, const Spool& spool) {
  const auto same =
      std::ranges::find_if(known, [&](const Attempt& then) { return is_same_attempt(now, then, spool); });
  // The sheet that gave this time is of another day than the download.
  const auto has_that_time = [&](const Attempt& other) {
    return (same == known.end() || &other != &*same) && other.facts.handed_in == now.facts.handed_in;
  };
  if (!is_plain && now.facts.attempt.empty() && now.facts.handed_in &&
      std::ranges::any_of(known, has_that_time)) {
    now.facts.handed_in.reset();
    now.facts.flagged_late.reset();
  }
  if (same != known.end()) {
    const bool is_latest = same + 1 == known.end();
    if (is_latest || !has_come_back(now.facts, same->facts, known.back().facts)) {
      if (now.facts.attempt.empty()) keep_what_was_known(now.facts, same->facts, is_plain, is_latest);
      *same = std::move(now);
      return;
    }
    known.erase(same);
    after = 0;
  }
  const auto place = std::find_if(known.end() - std::min(after, std::ssize(known)), known.end(),
                                  [&](const Attempt& other) { return !is_earlier(other.facts, now.facts); });
  const auto next = std::find_if(known.begin(), place,
                                 [&](const Attempt& other) { return is_earlier(now.facts, other.facts); });
  known.insert(next, std::move(now));
}

}  // namespace

void take_history(const History& history, Handin& handin, Attempts& attempts) {
  handin.earlier.clear();
  attempts.clear();
  for (const Attempt& attempt : history) {
    handin.earlier.push_back(attempt.facts);
    attempts.push_back(attempt.work);
  }
  handin.attempts = attempts.size();
  const EarlierAttempt& latest = history.back().facts;
  handin.earlier.pop_back();
  std::tie(handin.attempt, handin.handed_in, handin.lack, handin.arrival, handin.flagged_late,
           handin.origin) = std::tie(latest.attempt, latest.handed_in, latest.lack, latest.arrival,
                                     latest.flagged_late, latest.origin);
}

History merged(History known, const History& downloaded, bool is_plain, const Spool& spool) {
  const Origin& source = downloaded.back().facts.origin;
  // Whoever changed the files where they lie meant to replace them.
  const auto was_replaced = [&](const Attempt& then) {
    const Origin& origin = then.facts.origin;
    const auto is_it = [&](const Attempt& now) { return is_same_attempt(now, then, spool); };
    return !origin.place.empty() && origin.place == source.place && origin.upload == source.upload &&
           std::ranges::none_of(downloaded, is_it);
  };
  const auto is_gone = [&](const Attempt& then) {
    return was_replaced(then) ||
           (then.work.is_lost && then.facts.attempt.empty() && then.facts.origin.digest.empty());
  };
  const auto after =
      std::count_if(std::ranges::find_if(known, was_replaced), known.end(), std::not_fn(is_gone));
  std::erase_if(known, is_gone);
  for (const Attempt& now : downloaded) add_attempt(known, now, after, is_plain, spool);
  return known;
}

}  // namespace grader
