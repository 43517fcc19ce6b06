#include <stdio.h>
union cell {
  char letter;
  long number;
};
int main(void) {
  char name[50];
  union cell empty = {0};
  printf("Name? ");
  scanf("%49s", name);
  if (empty.number == 0) printf("Hello, %s.\n", name);
}
