// What the shim and the dynamic loader do for a program natively.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#include "host.h"
#include "shim.h"

enum { SIGNAL_OF_ABORT = 6, LAG = 31, SHORT_LAG = 3, DISCARDED = 310 };

REPLACEABLE void abort(void) { grader_crash(SIGNAL_OF_ABORT); }

REPLACEABLE void fail_assertion(const char* test, const char* file, unsigned line,
                                const char* function) __asm__("__assert_fail");
void fail_assertion(const char* test, const char* file, unsigned line, const char* function) {
  fprintf(stderr, "program: %s:%u: %s: Assertion `%s' failed.\n", file, line, function, test);
  abort();
}

REPLACEABLE int system(const char* command) {
  static const char* const of_the_console[] = {"pause", "cls", "clear", "color", "title", "chcp", "mode"};
  if (command == NULL) return 1;
  command += strspn(command, " @");
  const size_t length = strcspn(command, " >.");
  for (size_t i = 0; getenv(SHIM_WINDOWS) != NULL && i < sizeof of_the_console / sizeof *of_the_console;
       ++i) {
    if (strlen(of_the_console[i]) == length && strncasecmp(command, of_the_console[i], length) == 0) return 0;
  }
  grader_doubt("absent", "another program");
  return 0;
}

// A negative time comes from the stand-in for Windows's Sleep().
REPLACEABLE int nanosleep(const struct timespec* wanted, struct timespec* remaining) {
  (void)remaining;
  grader_pause((wanted->tv_sec < 0 ? 0 : 1e3 * (double)wanted->tv_sec) + (double)wanted->tv_nsec / 1e6);
  return 0;
}
REPLACEABLE int usleep(useconds_t microseconds) { return grader_pause(microseconds / 1e3), 0; }
REPLACEABLE unsigned sleep(unsigned seconds) { return grader_pause(seconds * 1e3), 0; }

// glibc's own generator, which the shim stands in front of.
static uint32_t table[LAG];
static uint64_t position;

static long own_random(void) {
  if (position == 0) srandom(1);
  const uint64_t oldest = position++ - LAG;
  return (table[(oldest + SHORT_LAG) % LAG] += table[oldest % LAG]) >> 1U;
}

static int own_rand(void) { return (int)own_random(); }

void srandom(unsigned seed) {
  int64_t word = (int32_t)(seed == 0 ? 1 : seed);
  for (int i = 0; i < LAG; ++i) {
    table[i] = (uint32_t)word;
    word = (16807 * word % INT32_MAX + INT32_MAX) % INT32_MAX;
  }
  position = LAG;
  for (int i = 0; i < DISCARDED; ++i) own_random();
}

void grader_note_seed(uint64_t seed);
int grader_is_steering(void);
int grader_draw(uint64_t key);

// The shim and languages/c/random.h find these by name.
void* dlsym(void* restrict library, const char* restrict name) {
  static const struct {
    const char* name;
    void* function;
  } known[] = {{"rand", own_rand},
               {"random", own_random},
               {"srand", srandom},
               {"grader_draw", grader_draw},
               {"grader_note_seed", grader_note_seed},
               {"grader_is_steering", grader_is_steering}};
  (void)library;
  for (size_t i = 0; i < sizeof known / sizeof *known; ++i) {
    if (strcmp(name, known[i].name) == 0) return known[i].function;
  }
  grader_doubt("absent", name);
  return NULL;
}
