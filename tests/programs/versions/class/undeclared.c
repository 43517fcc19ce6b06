#include <stdio.h>

int main(void) {
  char name[50];
  printf("Name? ");
  scanf("%49s", name);
  greet(name);
}
int greet(char* name) { return printf("Hello, %s.\n", name); }
