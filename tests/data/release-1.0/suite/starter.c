#include <stdio.h>

int main(int count, char** words) {
  return 0;
}
