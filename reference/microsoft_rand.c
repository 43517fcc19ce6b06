// Microsoft's rand(), for running the Hi-Lo model answer by hand. Under the grader the suite decides.

#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier): asks the C library for RTLD_NEXT
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

static uint32_t state = 1;

static void* supplied(const char* name) {
  return getenv("GRADER_RAND") == NULL ? NULL : dlsym(RTLD_NEXT, name);
}

void srand(unsigned seed) {
  void (*const suites)(unsigned) = (void (*)(unsigned))supplied("srand");
  if (suites != NULL) suites(seed);
  state = seed;
}

int rand(void) {
  int (*const suites)(void) = (int (*)(void))supplied("rand");
  if (suites != NULL) return suites();
  state = 214013 * state + 2531011;
  return (int)(state >> 16U & 0x7FFFU);
}
