// Name: Cy Madeup
// Student ID: 1000000000
// E-mail: model@example.com
#include <stdio.h>

int spare;
int main(int count, char** words) {
  int number = 0;
  printf("Number? ");
  if (scanf("%d", &number) != 1) return 1;
  printf("Twice that is %d\n", number * number);
  // A file that is named is copied.
  if (count > 1) {
    FILE* from = fopen(words[1], "r");
    FILE* to = fopen("copy.txt", "w");
    for (int c = fgetc(from); c != EOF; c = fgetc(from)) fputc(c, to);
  }
  puts("Goodbye.");
  return 0;
}
