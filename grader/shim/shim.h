#pragma once

// The shim is preloaded into a candidate. It is C, so that it brings in no C++ library of its own.

#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>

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

int64_t clock_readings(void);
void rewind_clock(void);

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

bool trace_is_on(void);

void trace_start(long sample_after_ms);

void trace_event(char kind, unsigned long value);
