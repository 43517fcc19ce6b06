/* Stands in for Microsoft's scanf_s, which takes a buffer size after each %c, %s and %[, and its usual
   company. It includes nothing, so that an include which the student left out is still missed. */
#pragma once
#pragma GCC system_header

int grader_scanf(const char*, ...) __asm__("scanf");
int grader_snprintf(char*, __SIZE_TYPE__, const char*, ...) __asm__("snprintf");
int grader_getchar(void) __asm__("getchar");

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
#define _countof(array) (sizeof(array) / sizeof(*(array)))
#define fopen_s(file, name, mode) grader_status((*(file) = fopen(name, mode)) != 0)

static __inline__ int grader_status(int worked) { return !worked; }

static __inline__ char* gets_s(char* line, __SIZE_TYPE__ size) {
  __SIZE_TYPE__ length = 0;
  int key;
  while ((key = grader_getchar()) >= 0 && key != '\n') {
    if (length + 1 < size) line[length++] = (char)key;
  }
  line[length] = 0;
  return key < 0 && length == 0 ? 0 : line;
}
static __inline__ int strcpy_s(char* to, __SIZE_TYPE__ size, const char* from) {
  return grader_snprintf(to, size, "%s", from) < 0;
}
static __inline__ int strcat_s(char* to, __SIZE_TYPE__ size, const char* from) {
  const __SIZE_TYPE__ used = __builtin_strlen(to);
  return strcpy_s(to + used, size - used, from);
}

#ifdef __cplusplus
/* In C++ the size of an array may be left out. */
template <__SIZE_TYPE__ size>
char* gets_s(char (&line)[size]) {
  return gets_s(line, size);
}
template <__SIZE_TYPE__ size>
int strcpy_s(char (&to)[size], const char* from) {
  return strcpy_s(to, size, from);
}
template <__SIZE_TYPE__ size>
int strcat_s(char (&to)[size], const char* from) {
  return strcat_s(to, size, from);
}
template <typename... Values>
int sprintf_s(char* to, __SIZE_TYPE__ size, const char* format, Values... values) {
  return grader_snprintf(to, size, format, values...);
}
template <__SIZE_TYPE__ size, typename... Values>
int sprintf_s(char (&to)[size], const char* format, Values... values) {
  return sprintf_s(to, size, format, values...);
}
#else
#define sprintf_s grader_snprintf
#endif
