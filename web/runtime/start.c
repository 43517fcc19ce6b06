// Start-up of a program in a browser, and what WASI's C library lacks or does in another way than Linux's.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "host.h"
#include "shim.h"

// A student may have a function of the same name.
#define REPLACEABLE __attribute__((weak))

enum { SIGNAL_OF_ABORT = 6 };

int own_main(void) __asm__("__real___main_void");
REPLACEABLE int drivers_main(void) __asm__("__wrap_main");
REPLACEABLE int grader_guard(int (*start)(void));
int real_fflush(FILE* stream) __asm__("__real_fflush");

// The worker puts a call of this at the start of every function and loop.
__attribute__((export_name("grader_step"))) void grader_step(void) {
  static int steps_left;
  if (--steps_left < 0) steps_left = grader_look();
}

// What the worker throws would run destructors and handlers on its way out. A trap does not.
__attribute__((export_name("grader_trap"))) void grader_trap(void) { __builtin_trap(); }

void* real_sbrk(intptr_t more) __asm__("__real_sbrk");
void* watched_sbrk(intptr_t more) __asm__("__wrap_sbrk");
void* watched_sbrk(intptr_t more) {
  grader_look();
  return real_sbrk(more);
}

void trace_event(char kind, unsigned long value) { grader_trace(kind, value); }
int64_t clock_readings(void) { return grader_clock_readings(); }

__attribute__((constructor(101))) static void show_output_at_once(void) { setvbuf(stdout, NULL, _IONBF, 0); }

__attribute__((noinline)) static void fill_stack(void) {
  volatile uint64_t unused[4096];
  const char* fill = getenv(SHIM_FILL);
  const uint64_t pattern = (fill == NULL ? 0 : strtoull(fill, NULL, 10)) * 0x0101010101010101ULL;
  for (size_t i = 0; i < sizeof unused / sizeof *unused; ++i) unused[i] = pattern;
}

static int filled_main(void) {
  fill_stack();
  return drivers_main != NULL ? drivers_main() : own_main();
}

int guarded_main(void) __asm__("__wrap___main_void");
int guarded_main(void) { return grader_guard != NULL ? grader_guard(filled_main) : filled_main(); }

// This library would throw away the rest of the line.
int flush_all_but_stdin(FILE* stream) __asm__("__wrap_fflush");
int flush_all_but_stdin(FILE* stream) { return stream == stdin ? 0 : real_fflush(stream); }

REPLACEABLE void abort(void) { grader_crash(SIGNAL_OF_ABORT); }

REPLACEABLE void fail_assertion(const char* test, const char* file, int line,
                                const char* function) __asm__("__assert_fail");
void fail_assertion(const char* test, const char* file, int line, const char* function) {
  fprintf(stderr, "program: %s:%d: %s: Assertion `%s' failed.\n", file, line, function, test);
  abort();
}

// All that beginners ask of it is to pause, or to clear the screen.
REPLACEABLE int system(const char* command) { return command == NULL; }

REPLACEABLE clock_t clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec;
}
