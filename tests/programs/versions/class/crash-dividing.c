#include <stdio.h>
int count;
int main(void) {
  char name[50];
  printf("Name? ");
  scanf("%49s", name);
  if (7 / count == 0) printf("Hello, %s.\n", name);
}
