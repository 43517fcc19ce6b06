// Prints a library's first draws, for Python, which has no rand() of its own to draw from.

#include <stdio.h>
#include <stdlib.h>

#include "shim.h"

int main(void) {
  const char* clock = getenv(SHIM_CLOCK);
  seed_draws(clock == NULL ? 0 : (unsigned)strtoll(clock, NULL, 10));
  for (int i = 0; i < SHIM_DRAWS_HANDED_ON; ++i) printf(i == 0 ? "%d" : ",%d", next_draw());
  return 0;
}
