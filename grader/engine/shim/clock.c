// The C library's clocks, read from the fixed one.

#include <stdint.h>
#include <stdlib.h>

#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "fixed_clock.h"
#include "shim.h"

static const int64_t second = 1000000000;
static const int64_t microsecond = 1000;

static struct FixedClock fixed;
// It changes at every look at any clock, so a program that waits for one is never in the same state twice.
static volatile uint64_t looks;

// At the program's first look at the time of day.
static int64_t steady_at_first;
static bool is_running;

static clockid_t last_clock = -1;
static int64_t last_reading;

int64_t clock_readings(void) { return fixed.readings; }

void rewind_clock(void) {
  fixed = (struct FixedClock){0};
  is_running = false;
}

void let_the_clock_run(void) { is_running = true; }

static int read_real_clock(clockid_t clock_id, struct timespec* result) {
  static int (*real)(clockid_t, struct timespec*);
  if (real == NULL) real = NEXT(clock_gettime);
  return real(clock_id, result);
}

static int64_t real_reading_of(clockid_t clock_id) {
  struct timespec now = {0};
  read_real_clock(clock_id, &now);
  return length_of(now);
}

static struct timespec moment_at(int64_t nanoseconds) {
  return (struct timespec){nanoseconds / second, nanoseconds % second};
}

// Those since the program's first look.
static int64_t pauses_that_count(void) {
  // In C and C++, a real reading would be left on the stack for an unset variable to find.
  const bool is_native = getenv(SHIM_FILL) != NULL;
  const int64_t steady = is_native ? 0 : real_reading_of(CLOCK_MONOTONIC) + time_skipped();
  if (!fixed.has_looked) steady_at_first = steady;
  const int64_t paused = pauses_since_first_look(&fixed, time_paused());
  return is_running && !is_native ? steady - steady_at_first : paused;
}

static int64_t time_since_start(void) { return tick(&fixed) + time_paused(); }

static struct timespec time_of_day(void) {
  const int64_t ticked = tick(&fixed);
  struct timespec now = moment_at(ticked + pauses_that_count());
  now.tv_sec += clock_start();
  return now;
}

void note_reading(clockid_t clock_id, int64_t nanoseconds) {
  last_clock = clock_id;
  last_reading = nanoseconds;
}

EXPORTED int clock_gettime(clockid_t clock_id, struct timespec* result) {
  ++looks;
  if (clock_id == CLOCK_REALTIME) {
    *result = time_of_day();
    return 0;
  }
  const int status = read_real_clock(clock_id, result);
  const bool is_cpu_time =
      clock_id < 0 || clock_id == CLOCK_PROCESS_CPUTIME_ID || clock_id == CLOCK_THREAD_CPUTIME_ID;
  if (status != 0 || is_cpu_time) return status;
  note_reading(clock_id, length_of(*result) + time_skipped());
  *result = moment_at(length_of(*result) + time_skipped());
  return 0;
}

int64_t last_reading_of(clockid_t clock_id) {
  struct timespec now = {0};
  if (clock_id == last_clock && clock_id != CLOCK_REALTIME) return last_reading;
  clock_gettime(clock_id, &now);
  return length_of(now);
}

struct timespec on_the_real_clock(clockid_t clock_id, const struct timespec* deadline) {
  const int64_t lead =
      clock_id == CLOCK_REALTIME ? length_of(time_of_day()) - real_reading_of(clock_id) : time_skipped();
  const int64_t wanted = length_of(*deadline);
  if (wanted > INT64_MAX / 2 || deadline->tv_nsec >= second) return *deadline;
  return moment_at(wanted > lead ? wanted - lead : 0);
}

clockid_t nearest_clock(const struct timespec* deadline) {
  const int64_t steady = (real_reading_of(CLOCK_MONOTONIC) + time_skipped()) / second;
  return llabs(deadline->tv_sec - clock_start()) < llabs(deadline->tv_sec - steady) ? CLOCK_REALTIME
                                                                                    : CLOCK_MONOTONIC;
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

EXPORTED clock_t clock(void) { return time_since_start() / microsecond; }

int64_t time_since_first_look(void) { return length_of(real_time()) - clock_start() * second; }

// std::chrono::system_clock::now() of libstdc++, which is high_resolution_clock's too.
EXPORTED int64_t system_clock_now(void) __asm__("_ZNSt6chrono3_V212system_clock3nowEv");
EXPORTED int64_t system_clock_now(void) { return length_of(real_time()); }

// Likewise std::chrono::steady_clock::now().
EXPORTED int64_t steady_clock_now(void) __asm__("_ZNSt6chrono3_V212steady_clock3nowEv");
EXPORTED int64_t steady_clock_now(void) {
  struct timespec now;
  // Threads time their waits by this clock against the kernel's, so for them it stays real.
  const char* single_threaded = dlsym(RTLD_DEFAULT, "__libc_single_threaded");
  if (single_threaded == NULL || *single_threaded) return time_since_start();
  clock_gettime(CLOCK_MONOTONIC, &now);
  return length_of(now);
}
