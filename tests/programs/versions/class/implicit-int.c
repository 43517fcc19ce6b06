#include <stdio.h>
count = 1;
int main(void) {
  char name[50];
  printf("Name? ");
  scanf("%49s", name);
  if (count) printf("Hello, %s.\n", name);
}
