// By Model
#include <stdexcept>

#include "sum.h"

int sum_to(int n) {
  if (n < 0) throw std::domain_error("negative");
  // Each number is added to the sum of those below it.
  return n == 0 ? START : n + sum_to(n - 1);
}
