#include <stdio.h>

int main(void) {
  char name[50];
  printf("Name? ");
  scanf("%49s", name);
  char end = EOF;
  if (end == EOF) printf("Hello, %s.\n", name);
}
