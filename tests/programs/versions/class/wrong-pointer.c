#include <stdio.h>
void greet(char* name) { printf("Hello, %s.\n", name); }
int main(void) {
  char name[50];
  printf("Name? ");
  scanf("%49s", name);
  greet(&name);
}
