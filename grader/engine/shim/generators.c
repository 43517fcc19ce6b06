// Sources of random numbers other than rand(). A script steers them all. Without one they repeat from run to
// run, and differ with the clock.

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "shim.h"

static bool has_used_entropy;
static bool has_seeded_from_the_clock;

static uint32_t next_entropy(void) {
  static uint64_t sequence;
  if (!has_used_entropy) sequence = 1 + (uint64_t)(clock_start() - SHIM_USUAL_CLOCK) * 0x9E3779B97F4A7C15ULL;
  has_used_entropy = true;
  sequence = 6364136223846793005ULL * sequence + 1442695040888963407ULL;
  return (uint32_t)(sequence >> 32U);
}

// For languages/c/random.h, which finds these three by name. A time of day is far larger than a seed that
// someone types, and our steady clock counts in thousands.
EXPORTED void grader_note_seed(uint64_t seed) {
  const uint64_t readings = (uint64_t)clock_readings();
  if (readings > 0 && (seed >= 1U << 24U || (seed > 0 && seed % 1000 == 0 && seed / 1000 <= readings)))
    has_seeded_from_the_clock = true;
}
EXPORTED int grader_is_steering(void) {
  static enum { UNDECIDED, FED, LEFT_ALONE } choice;
  if (has_script()) return 1;
  if (choice != UNDECIDED || (!has_used_entropy && !has_seeded_from_the_clock)) return choice == FED;
  choice = getenv(SHIM_FEED) != NULL ? FED : LEFT_ALONE;
  if (choice == FED) seed_draws((unsigned)clock_start());
  if (choice == LEFT_ALONE && getenv(SHIM_RAND) != NULL) close(creat(SHIM_CHANCE_FILE, 0600));
  return choice == FED;
}

EXPORTED int grader_draw(uint64_t key) { return draw_for(key); }

// std::random_device of libstdc++.
EXPORTED unsigned random_device_value(void* device) __asm__("_ZNSt13random_device9_M_getvalEv");
EXPORTED unsigned random_device_value(void* device) {
  (void)device;
  return next_entropy();
}

EXPORTED ssize_t getrandom(void* buffer, size_t size, unsigned flags) {
  (void)flags;
  for (size_t i = 0; i < size; ++i) ((unsigned char*)buffer)[i] = (unsigned char)next_entropy();
  return (ssize_t)size;
}

EXPORTED uint32_t arc4random(void) {
  const uint32_t value = next_entropy();
  return grader_is_steering() ? (uint32_t)draw_for(value) : value;
}

EXPORTED uint32_t arc4random_uniform(uint32_t bound) { return bound == 0 ? 0 : arc4random() % bound; }

EXPORTED long random(void) {
  const long value = NEXT(random)();
  return has_script() ? draw_for((uint64_t)value) : value;
}

void hand_on_draws(void) {
  if (getenv(SHIM_FEED) == NULL || getenv(SHIM_FILL) != NULL) return;
  static char list[SHIM_DRAWS_HANDED_ON * 12];
  int length = 0;
  seed_draws((unsigned)clock_start());
  for (int i = 0; i < SHIM_DRAWS_HANDED_ON; ++i)
    length += snprintf(list + length, sizeof list - (size_t)length, i == 0 ? "%d" : ",%d", next_draw());
  seed_draws(1);
  setenv(SHIM_DRAWS, list, 1);
}
