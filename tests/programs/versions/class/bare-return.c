#include <stdio.h>

int main(void) {
  char name[50];
  printf("Name? ");
  scanf("%49s", name);
  printf("Hello, %s.\n", name);
  return;
}
