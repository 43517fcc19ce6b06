#pragma once

// The shim is preloaded into a candidate. It is C, so that it brings in no C++ library of its own.

#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

#include "settings.h"

#define EXPORTED __attribute__((visibility("default")))

// The definition that this library stands in front of.
#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

// Nanoseconds spent in pauses, and how many of them were only pretended.
int64_t time_paused(void);
int64_t time_skipped(void);

// Moves the clocks on in place of a pause. False if the pause has to be real.
bool skip_pause(int64_t nanoseconds);
void keep_pauses_real(void);
// A server's fork is not the program's own.
void forget_others(void);

static inline int64_t clock_start(void) {
  const char* chosen = getenv(SHIM_CLOCK);
  return chosen == NULL ? SHIM_USUAL_CLOCK : strtoll(chosen, NULL, 10);
}
int64_t clock_readings(void);
// In nanoseconds, by the time of day.
int64_t time_since_first_look(void);
// Where the program's own code begins. A runtime's looks at the clock before that are not the program's.
void rewind_clock(void);
// A runtime has waited in a way that cannot be added up, so its time of day follows real time from now on.
void let_the_clock_run(void);
// What the program last read on a clock, or else what it would read now.
int64_t last_reading_of(clockid_t clock_id);
void note_reading(clockid_t clock_id, int64_t nanoseconds);
// The same moment on the kernel's clock, which is neither fixed nor moved on.
struct timespec on_the_real_clock(clockid_t clock_id, const struct timespec* deadline);
// For a deadline that does not say which clock it is on.
clockid_t nearest_clock(const struct timespec* deadline);

// Too long a time reads as the longest that fits.
static inline int64_t length_of(struct timespec span) {
  return span.tv_sec >= INT64_MAX / 1000000000 ? INT64_MAX : span.tv_sec * 1000000000 + span.tv_nsec;
}

void count_pause(int64_t nanoseconds);
bool is_a_java_programs_thread(void);

// Of the library's rand() or of the script, whichever the suite gives.
bool has_script(void);
int next_draw(void);
void seed_draws(unsigned seed);
// The same for a generator that is in a state, `key`, that it has been in before.
int draw_for(uint64_t key);

// Python and Java have none of the libraries' rand() to draw from.
void hand_on_draws(void);

// Returns once in a new process for each trial, and never in this one.
void run_trials(void);

bool watch_is_on(void);
void watch_start(char* settings, unsigned char junk);

bool trace_is_on(void);

void trace_start(long sample_after_ms);

void trace_event(char kind, unsigned long value);
