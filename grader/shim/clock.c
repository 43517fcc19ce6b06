// A clock that reads the same in every run. It moves only when it is read or slept on, so that a
// program which waits for it still ends.

#include <stdint.h>
#include <stdlib.h>

#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "shim.h"

static const int64_t second = 1000000000;
static const int64_t microsecond = 1000;
static const int64_t step_of_a_reading = 1000;
// A program that reads the clock this often is waiting for it, and is let off sooner.
static const int64_t readings_before_hurrying = 100000;

static int64_t elapsed;
static int64_t readings;
// It changes at every look at any clock, so a program that waits for one is never in the same state twice.
static volatile uint64_t looks;

int64_t clock_readings(void) { return readings; }

void rewind_clock(void) { elapsed = readings = 0; }

static bool is_fixed(void) { return getenv(SHIM_CLOCK) != NULL; }

// A pause before srand(time(0)) must not change the seed, so sleeps move the time of day only for a program
// that keeps sleeping and looking at it.
static bool is_waiting_for_the_time(void) {
  static int64_t slept_at_last_look = -1;
  static int looks_after_sleep = -1;
  const int64_t slept = time_paused();
  if (slept != slept_at_last_look) ++looks_after_sleep;
  slept_at_last_look = slept;
  return looks_after_sleep >= 2;
}

static struct timespec read_clock(bool since_1970) {
  const int64_t step = ++readings > readings_before_hurrying ? 100 * step_of_a_reading : step_of_a_reading;
  const int64_t now = __atomic_add_fetch(&elapsed, step, __ATOMIC_RELAXED) +
                      (!since_1970 || is_waiting_for_the_time() ? time_paused() : 0);
  const char* start = since_1970 ? getenv(SHIM_CLOCK) : NULL;
  return (struct timespec){(start == NULL ? 0 : strtoll(start, NULL, 10)) + now / second, now % second};
}

static int64_t in_nanoseconds(struct timespec moment) { return moment.tv_sec * second + moment.tv_nsec; }

EXPORTED int clock_gettime(clockid_t clock_id, struct timespec* result) {
  static int (*real)(clockid_t, struct timespec*);
  if (real == NULL) real = NEXT(clock_gettime);
  ++looks;
  if (clock_id == CLOCK_REALTIME && is_fixed()) {
    *result = read_clock(true);
    return 0;
  }
  const int status = real(clock_id, result);
  const bool is_cpu_time =
      clock_id < 0 || clock_id == CLOCK_PROCESS_CPUTIME_ID || clock_id == CLOCK_THREAD_CPUTIME_ID;
  if (status != 0 || is_cpu_time || time_skipped() == 0) return status;
  const int64_t now = in_nanoseconds(*result) + time_skipped();
  *result = (struct timespec){now / second, now % second};
  return 0;
}

static struct timespec real_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return now;
}

EXPORTED time_t time(time_t* result) {
  const time_t now = real_time().tv_sec;
  if (result != NULL) *result = now;
  return now;
}

EXPORTED int gettimeofday(struct timeval* restrict result, void* restrict zone) {
  (void)zone;
  const struct timespec now = real_time();
  *result = (struct timeval){now.tv_sec, now.tv_nsec / microsecond};
  return 0;
}

EXPORTED int timespec_get(struct timespec* result, int base) {
  *result = real_time();
  return base == TIME_UTC ? base : 0;
}

EXPORTED clock_t clock(void) {
  return is_fixed() ? in_nanoseconds(read_clock(false)) / microsecond : NEXT(clock)();
}

// std::chrono::steady_clock::now() of libstdc++. Its other clocks go through clock_gettime().
EXPORTED int64_t steady_clock_now(void) __asm__("_ZNSt6chrono3_V212steady_clock3nowEv");
EXPORTED int64_t steady_clock_now(void) {
  struct timespec now;
  // Threads time their waits by this clock against the kernel's, so for them it stays real.
  const char* single_threaded = dlsym(RTLD_DEFAULT, "__libc_single_threaded");
  if (is_fixed() && (single_threaded == NULL || *single_threaded)) return in_nanoseconds(read_clock(false));
  clock_gettime(CLOCK_MONOTONIC, &now);
  return in_nanoseconds(now);
}
