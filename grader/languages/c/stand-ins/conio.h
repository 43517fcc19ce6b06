/* Stands in for the console functions of Visual Studio and Turbo C. */
#pragma once
#include <stdio.h>

/* Input is typed in lines, so the Enter after a key is not a key. */
static __inline__ int getch(void) {
  int key = getchar();
  while (key == '\n') key = getchar();
  if (key != EOF) {
    const int next = getchar();
    if (next != '\n' && next != EOF) ungetc(next, stdin);
  }
  return key == EOF ? '\r' : key;
}
static __inline__ int getche(void) { return getch(); }
static __inline__ int _getch(void) { return getch(); }
static __inline__ int _getche(void) { return getch(); }
static __inline__ int kbhit(void) { return 1; }
static __inline__ int _kbhit(void) { return 1; }
static __inline__ void clrscr(void) {}

/* What a getch() whose result is thrown away becomes: it must not eat the next answer. */
static __inline__ void grader_any_key(void) {}
