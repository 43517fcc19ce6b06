// Start-up of a program in a browser. It is linked right after the student's code, so that the worker can
// tell that from the libraries.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host.h"
#include "shim.h"

// As much as the shim fills.
enum { FILLED_BYTES = 32768 };

REPLACEABLE int plain_main(void) __asm__("__main_void");
REPLACEABLE int main_with_arguments(int count, char** words) __asm__("__main_argc_argv");
REPLACEABLE int drivers_main(void) __asm__("__wrap_main");
REPLACEABLE int grader_guard(int (*start)(void));
void construct_globals(void) __asm__("__wasm_call_ctors");

int grader_junk = -1;
static int usual_fill;
static int witness_fill = -1;
static bool is_main_next;
static int argument_count;
static char* lists[16384];

// The worker puts a call of this at the start of every function and loop.
__attribute__((export_name("grader_step"))) void grader_step(void) {
  static int steps_left;
  if (--steps_left < 0) steps_left = grader_look();
}

static void fill_below(volatile uint64_t* top, size_t size, int byte) {
  for (volatile uint64_t* word = top - size / sizeof *top; word < top; ++word)
    *word = byte * 0x0101010101010101ULL;
}

// And of this, where one of the student's functions is about to take that much of the stack. Natively, only
// main() finds known bytes there; the others find what earlier calls left.
__attribute__((export_name("grader_enter"))) void grader_enter(uint64_t* top, size_t size) {
  if (witness_fill >= 0) fill_below(top, size, witness_fill);
  if (is_main_next) fill_below(top, FILLED_BYTES, usual_fill);
  is_main_next = false;
}

// What the worker throws would run destructors and handlers on its way out. A trap does not.
__attribute__((export_name("grader_trap"))) void grader_trap(void) { __builtin_trap(); }

void trace_event(char kind, unsigned long value) { grader_trace(kind, (unsigned)value); }
int64_t clock_readings(void) { return grader_clock_readings(); }

static int chosen_main(void) {
  is_main_next = true;
  if (drivers_main != NULL) return drivers_main();
  if (plain_main != NULL) return plain_main();
  if (main_with_arguments != NULL) return main_with_arguments(argument_count, lists);
  grader_doubt("absent", "a main() of this form");
  return 1;
}

static int construct_and_run(void) {
  construct_globals();
  exit(chosen_main());
}

__attribute__((export_name("_start"))) void grader_start(void) {
  argument_count = grader_launch(lists, sizeof lists);
  __environ = lists + argument_count + 1;
  const char* fill = getenv(SHIM_FILL);
  const char* witness = getenv("GRADER_WITNESS");
  usual_fill = fill == NULL ? 0 : (int)strtol(fill, NULL, 10);
  if (witness != NULL) witness_fill = (int)strtol(witness, NULL, 10);
  // Fresh memory from malloc() is zero as it is.
  if (witness != NULL) grader_junk = witness_fill == 0 ? 0xCC : witness_fill;
  // So that a trace has the line of each write.
  setvbuf(stdout, NULL, _IONBF, 0);
  exit(grader_guard != NULL ? grader_guard(construct_and_run) : construct_and_run());
}
