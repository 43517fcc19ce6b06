// By Model
#include <cstdio>

#include "sum.h"

int main() {
  int n = 0;
  printf("Up to? ");
  if (scanf("%d", &n) == 1) printf("The sum is %d.\n", sum_to(n));
}
