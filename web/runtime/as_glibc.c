// What musl does in another way than glibc, where a program can tell, and what glibc's headers ask for.

#define __NO_CTYPE 1
#include <ctype.h>
#include <locale.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"

// They return the bit, and not 1.
#define IS(class) \
  REPLACEABLE int is##class(int c) { return (*__ctype_b_loc())[c] & _IS##class; }
IS(alnum)
IS(alpha)
IS(blank)
IS(cntrl)
IS(graph)
IS(lower)
IS(print)
IS(punct)
IS(space)
IS(upper)
IS(xdigit)

typedef int (*comparison)(const void*, const void*);

static void merge_sort(char* items, size_t count, size_t size, comparison compare, char* spare) {
  if (count < 2) return;
  char* const middle = items + count / 2 * size;
  char* const end = items + count * size;
  merge_sort(items, count / 2, size, compare, spare);
  merge_sort(middle, count - count / 2, size, compare, spare);
  char* merged = spare;
  for (char *left = items, *right = middle; left < middle; merged += size) {
    char** next = right == end || compare(left, right) <= 0 ? &left : &right;
    memcpy(merged, *next, size);
    *next += size;
  }
  memcpy(items, spare, (size_t)(merged - spare));
}

// Equal items keep their order.
REPLACEABLE void qsort(void* items, size_t count, size_t size, comparison compare) {
  char* spare = malloc(count * size);
  merge_sort(items, count, size, compare, spare);
  free(spare);
}

// musl would throw away the rest of the line.
int real_fflush(FILE* stream) __asm__("__real_fflush");
int flush_all_but_stdin(FILE* stream) __asm__("__wrap_fflush");
int flush_all_but_stdin(FILE* stream) { return stream == stdin ? 0 : real_fflush(stream); }

void grader_use_utf8(void);

// The sandbox has one locale besides "C".
REPLACEABLE char* setlocale(int category, const char* name) {
  (void)category;
  const int is_the_sandboxes = name != NULL && (*name == '\0' || strncmp(name, "en_US.", 6) == 0);
  if (is_the_sandboxes) grader_use_utf8();
  return name == NULL || is_the_sandboxes || strcmp(name, "C") == 0 ? "C" : NULL;
}

locale_t __newlocale(int categories, const char* name, locale_t base) {
  static struct __locale_struct only;
  (void)categories;
  (void)base;
  if (strcmp(name, "C") != 0) grader_doubt("absent", "another locale");
  only.__ctype_b = *__ctype_b_loc();
  only.__ctype_tolower = *__ctype_tolower_loc();
  only.__ctype_toupper = *__ctype_toupper_loc();
  return &only;
}
locale_t __duplocale(locale_t locale) { return locale; }
locale_t __uselocale(locale_t locale) { return locale; }
void __freelocale(locale_t locale) { (void)locale; }
REPLACEABLE char* gettext(const char* text) { return (char*)text; }

char __libc_single_threaded = 1;

int pthread_once(pthread_once_t* is_done, void (*action)(void)) {
  if ((*is_done)++ == 0) action();
  return 0;
}
int pthread_setcancelstate(int state, int* former) { return (void)state, (void)former, 0; }
int pthread_mutex_lock(pthread_mutex_t* mutex) { return (void)mutex, 0; }
int pthread_mutex_unlock(pthread_mutex_t* mutex) { return (void)mutex, 0; }

// Newer headers ask for these functions under other names, which newer versions of musl lack.
#define ALSO(result, other, name, parameters, arguments)         \
  result under_old_##name parameters __asm__(#name);             \
  REPLACEABLE result under_new_##name parameters __asm__(other); \
  result under_new_##name parameters { return under_old_##name arguments; }
#define ALSO_TO_NUMBER(result, name) \
  ALSO(result, "__isoc23_" #name, name, (const char* text, char** end, int base), (text, end, base))
ALSO_TO_NUMBER(long, strtol)
ALSO_TO_NUMBER(long long, strtoll)
ALSO_TO_NUMBER(unsigned long, strtoul)
ALSO_TO_NUMBER(unsigned long long, strtoull)
ALSO(FILE*, "fopen64", fopen, (const char* name, const char* mode), (name, mode))
ALSO(long, "lseek64", lseek, (int file, long offset, int from), (file, offset, from))

int scan_file(FILE* file, const char* format, va_list rest) __asm__("vfscanf");
int scan_text(const char* text, const char* format, va_list rest) __asm__("vsscanf");
#define SCAN(scanner, source)                      \
  va_list rest;                                    \
  va_start(rest, format);                          \
  const int count = scanner(source, format, rest); \
  va_end(rest);                                    \
  return count
int __isoc23_scanf(const char* format, ...) { SCAN(scan_file, stdin); }
int __isoc23_fscanf(FILE* file, const char* format, ...) { SCAN(scan_file, file); }
int __isoc23_sscanf(const char* text, const char* format, ...) { SCAN(scan_text, text); }
