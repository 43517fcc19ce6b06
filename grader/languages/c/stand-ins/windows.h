/* Stands in for the parts of the Windows API that only change how a console program looks or feels. */
#pragma once
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef unsigned int DWORD;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef short SHORT;
typedef int BOOL;
typedef void* HANDLE;
typedef struct {
  SHORT X, Y;
} COORD;
#define TEXT(text) text
#define TRUE 1
#define FALSE 0
#define INFINITE 0xFFFFFFFFU
#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 16
#define BACKGROUND_GREEN 32
#define BACKGROUND_RED 64
#define BACKGROUND_INTENSITY 128

int grader_sleep(const long long*, void*) __asm__("nanosleep");

/* The negative time tells the shim (see pauses.c) that this pause only moves the clock. */
static __inline__ void Sleep(DWORD milliseconds) {
  long long pretended[2] = {-1, 0};
  pretended[1] = milliseconds * 1000000LL;
  grader_sleep(pretended, NULL);
}
static __inline__ DWORD GetTickCount(void) { return (DWORD)(clock() / 1000); }
static __inline__ HANDLE GetStdHandle(DWORD which) { return NULL; }
static __inline__ BOOL SetConsoleTextAttribute(HANDLE console, WORD colour) { return TRUE; }
static __inline__ BOOL SetConsoleCursorPosition(HANDLE console, COORD place) { return TRUE; }
static __inline__ BOOL SetConsoleTitle(const void* title) { return TRUE; }
static __inline__ BOOL SetConsoleTitleA(const void* title) { return TRUE; }
static __inline__ BOOL SetConsoleTitleW(const void* title) { return TRUE; }
static __inline__ BOOL SetConsoleOutputCP(DWORD page) { return TRUE; }
static __inline__ BOOL SetConsoleCP(DWORD page) { return TRUE; }
static __inline__ BOOL Beep(DWORD pitch, DWORD milliseconds) { return TRUE; }
