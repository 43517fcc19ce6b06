#include <stdio.h>
typedef enum { false, true } bool;
int main(void) {
  char name[50];
  printf("Name? ");
  scanf("%49s", name);
  bool polite = true;
  if (polite) printf("Hello, %s.\n", name);
}
