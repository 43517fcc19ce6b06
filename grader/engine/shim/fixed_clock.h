#pragma once

// A clock that reads the same in every run. It moves only when it is read or slept on, so that a program
// which waits for it still ends. The shim keeps one, and so does the browser's judge. Times are in
// nanoseconds.

#include <stdbool.h>
#include <stdint.h>

enum { LONGEST_SKIPPED_SECONDS = 60, MOST_SKIPPED_SECONDS = 3600 };

struct FixedClock {
  int64_t elapsed;
  int64_t readings;
  // At the program's first look at the time of day.
  int64_t paused_at_first;
  bool has_looked;
};

// Counts a reading, and gives the time that all of them have taken.
static inline int64_t tick(struct FixedClock* fixed) {
  const int64_t step = 1000;
  // A program that reads the clock this often is waiting for it, and is let off sooner.
  const int64_t readings_before_hurrying = 100000;
  return __atomic_add_fetch(&fixed->elapsed, ++fixed->readings > readings_before_hurrying ? 100 * step : step,
                            __ATOMIC_RELAXED);
}

// Only these move the time of day, so that its first reading is the one that the suite chose.
static inline int64_t pauses_since_first_look(struct FixedClock* fixed, int64_t paused) {
  if (!fixed->has_looked) fixed->paused_at_first = paused;
  fixed->has_looked = true;
  return paused - fixed->paused_at_first;
}

// A program that would sleep for minutes at a stretch, or for ever, must not pass.
static inline bool can_skip(int64_t length, int64_t skipped, int64_t longest_seconds) {
  const int64_t a_second = 1000000000;
  return length >= 0 && length <= longest_seconds * a_second &&
         skipped + length <= MOST_SKIPPED_SECONDS * a_second;
}
