/* Stands in for Microsoft's scanf_s, which takes a buffer size after each %c, %s and %[, and its usual
   company. It includes nothing, so that an include which the student left out is still missed. */
#pragma once
#pragma GCC system_header

int grader_scanf(const char*, ...) __asm__("scanf");

static __inline__ int scanf_s(const char* format, ...) {
  void* to[16] = {0};
  int count = 0;
  const char* at;
  __builtin_va_list arguments;
  __builtin_va_start(arguments, format);
  for (at = format; *at != 0 && count < 16; ++at) {
    int stored;
    if (*at != '%' || *++at == '%') continue;
    stored = *at != '*';
    while (*at != 0 && __builtin_strchr("*0123456789hlLjzt", *at) != 0) ++at;
    if (*at == 0) break;
    if (stored) to[count++] = __builtin_va_arg(arguments, void*);
    if (stored && __builtin_strchr("cs[", *at) != 0) (void)__builtin_va_arg(arguments, unsigned);
  }
  __builtin_va_end(arguments);
  return grader_scanf(format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10],
                      to[11], to[12], to[13], to[14], to[15]);
}
#define printf_s printf
#define sprintf_s snprintf
#define _countof(array) (sizeof(array) / sizeof(*(array)))

static __inline__ char* grader_cut_newline(char* line) {
  if (line != 0) line[__builtin_strcspn(line, "\n")] = 0;
  return line;
}
#define gets_s(line, size) grader_cut_newline(fgets(line, size, stdin))
#define strcpy_s(to, size, from) (void)__builtin_strcpy(to, from)
#define strcat_s(to, size, from) (void)__builtin_strcat(to, from)
