#include <stdio.h>

int main(void) {
  char name[50];
  printf("Name? ");
  scanf("%49s", name);
  if (strlen(name) > 0 && abs(-1) == 1) printf("Hello, %s.\n", name);
}
