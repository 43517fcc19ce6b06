// rand() and srand() as four C libraries have them, or from a script.

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "shim.h"

enum library { UNKNOWN, NATIVE, MSVC, GLIBC, APPLE, MUSL, SCRIPT };
enum { GLIBC_LAG = 31, GLIBC_SHORT_LAG = 3, GLIBC_DISCARDED = 310, MERSENNE_31 = 2147483647, HOUR = 3600 };

static enum library library = UNKNOWN;
static const char* script;
static const char* script_position;
static uint64_t state;
static uint32_t glibc_table[GLIBC_LAG];

static uint32_t glibc_step(void) {
  const uint64_t oldest = state++;
  return glibc_table[(oldest + GLIBC_SHORT_LAG) % GLIBC_LAG] += glibc_table[oldest % GLIBC_LAG];
}

static void glibc_seed(unsigned seed) {
  int64_t word = (int32_t)(seed == 0 ? 1 : seed);
  for (int i = 0; i < GLIBC_LAG; ++i) {
    glibc_table[i] = (uint32_t)word;
    word = (16807 * word % MERSENNE_31 + MERSENNE_31) % MERSENNE_31;
  }
  state = 0;
  for (int i = 0; i < GLIBC_DISCARDED; ++i) glibc_step();
}

static void seed_with(unsigned seed) {
  state = library == MUSL ? seed - 1U : library == SCRIPT ? (uint64_t)seed << 32U | 1U << 31U : seed;
  if (library == GLIBC) glibc_seed(seed);
}

static void choose_library(void) {
  if (library != UNKNOWN) return;
  script = script_position = getenv(SHIM_RAND);
  library = script == NULL                    ? NATIVE
            : strncmp(script, "msvc", 4) == 0 ? MSVC
            : strcmp(script, "glibc") == 0    ? GLIBC
            : strcmp(script, "apple") == 0    ? APPLE
            : strcmp(script, "musl") == 0     ? MUSL
                                              : SCRIPT;
  seed_with(1);
}

static int next_scripted(void) {
  char* end = NULL;
  const long value = strtol(script_position, &end, 10);
  script_position = *end == ',' ? end + 1 : script;
  return (int)value;
}

bool has_script(void) {
  choose_library();
  return library == SCRIPT;
}

int next_draw(void) {
  static int (*native)(void);
  switch (library) {
    case MSVC: state = (uint32_t)(214013 * state + 2531011); return (int)(state >> 16U & 0x7FFFU);
    case GLIBC: return (int)(glibc_step() >> 1U);
    case APPLE: state = 16807 * (state == 0 ? 123459876 : state) % MERSENNE_31; return (int)state;
    case MUSL: state = 6364136223846793005ULL * state + 1; return (int)(state >> 33U);
    case SCRIPT: return next_scripted();
    default:
      if (native == NULL) native = NEXT(rand);
      return native();
  }
}

void seed_draws(unsigned seed) {
  choose_library();
  seed_with(seed);
}

// A generator that is seeded again as before must repeat itself, or that fault would pass. One that is seeded
// from the clock need not: our clock stands still, where a real one would have moved on.
int draw_for(uint64_t key) {
  enum { REMEMBERED = 64 };
  static uint64_t keys[REMEMBERED];
  static int values[REMEMBERED];
  static int count;
  static int64_t readings;
  if (readings != clock_readings()) count = 0;
  readings = clock_readings();
  int known = 0;
  while (known < count && keys[known] != key) ++known;
  const int value = known < count ? values[known] : next_draw();
  if (known == count && count < REMEMBERED) {
    keys[count] = key;
    values[count++] = value;
  }
  trace_event(SHIM_EVENT_DRAW, (unsigned long)value);
  return value;
}

// One pause before srand(time(0)) does not change the numbers. A program that keeps pausing for new seeds
// gets them.
static unsigned less_the_first_pause(unsigned seed) {
  static unsigned first_moved;
  const unsigned start = (unsigned)clock_start();
  if (seed == start || seed - start > HOUR || seed != (unsigned)time(NULL)) return seed;
  if (first_moved == 0) first_moved = seed;
  return seed == first_moved ? start : seed;
}

EXPORTED void srand(unsigned seed) {
  seed = less_the_first_pause(seed);
  choose_library();
  trace_event(SHIM_EVENT_SEED, seed);
  if (library == NATIVE) NEXT(srand)(seed);
  seed_with(seed);
}

EXPORTED int rand(void) {
  if (has_script()) return draw_for(state++);
  const int value = next_draw();
  trace_event(SHIM_EVENT_DRAW, (unsigned long)value);
  return value;
}
