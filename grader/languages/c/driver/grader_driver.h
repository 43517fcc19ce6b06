/* Comes before the student's code in a build for snippets. It includes nothing and defines no plain name, so
   that their code means what it did. It is C89 too. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

enum {
  GRADER_OPAQUE,
  GRADER_NOTHING,
  GRADER_TRUTH,
  GRADER_CHARACTER,
  GRADER_INT,
  GRADER_UNSIGNED,
  GRADER_LONG,
  GRADER_UNSIGNED_LONG,
  GRADER_FLOAT,
  GRADER_DOUBLE,
  GRADER_LONG_DOUBLE,
  GRADER_STRING,
  GRADER_POINTER
};

/* A value is written between these: to the report, or else to stdout. */
void grader_driver_begin(int is_result);
void grader_driver_end(void);

void grader_driver_mark(const char* grader_text);
void grader_driver_text(const char* grader_text, unsigned long grader_size);
void grader_driver_scalar(int grader_kind, ...);
/* What is shown has no fields. */
int grader_driver_is_result(void);

#define GRADER_TEXT(text)             \
  (*__extension__({                   \
    static char grader_text[] = text; \
    &grader_text;                     \
  }))

#ifdef __cplusplus
}
#include "grader_driver_values.h"
#else

struct grader_driver_void {
  int grader_unused;
};

/* A student may have made `int` a macro by the time that these are used. */
typedef int grader_int;
typedef unsigned grader_unsigned;
typedef long grader_long;
typedef float grader_float;
typedef double grader_double;

/* clang-format off */
#define GRADER_KIND(v) (__extension__ _Generic((v), \
    struct grader_driver_void: GRADER_NOTHING, _Bool: GRADER_TRUTH, char: GRADER_CHARACTER, \
    signed char: GRADER_INT, unsigned char: GRADER_INT, short: GRADER_INT, unsigned short: GRADER_INT, \
    grader_int: GRADER_INT, grader_unsigned: GRADER_UNSIGNED, grader_long: GRADER_LONG, __typeof__(0LL): GRADER_LONG, \
    __typeof__(0UL): GRADER_UNSIGNED_LONG, __typeof__(0ULL): GRADER_UNSIGNED_LONG, \
    grader_float: GRADER_FLOAT, grader_double: GRADER_DOUBLE, __typeof__(0.0L): GRADER_LONG_DOUBLE, \
    char*: GRADER_STRING, const char*: GRADER_STRING, \
    default: __builtin_classify_type(v) == 5 ? GRADER_POINTER : GRADER_OPAQUE))
/* clang-format on */

#define GRADER_WRITE(is_result, ...)                               \
  do {                                                             \
    __extension__ __auto_type grader_value = (__VA_ARGS__);        \
    grader_driver_begin(is_result);                                \
    grader_driver_scalar(GRADER_KIND(grader_value), grader_value); \
    grader_driver_end();                                           \
  } while (0)

#define GRADER_RETURN(...)                                                                             \
  GRADER_WRITE(1, __builtin_choose_expr(__builtin_types_compatible_p(__typeof__((__VA_ARGS__)), void), \
                                        ((__VA_ARGS__), (struct grader_driver_void){0}), (__VA_ARGS__)))

#define GRADER_SHOW_ARRAY(array, count)                                                \
  do {                                                                                 \
    grader_long grader_index;                                                          \
    grader_driver_begin(0);                                                            \
    grader_driver_mark("[");                                                           \
    for (grader_index = 0; grader_index < (grader_long)(count); ++grader_index) {      \
      grader_driver_mark(grader_index == 0 ? "" : ", ");                               \
      grader_driver_scalar(GRADER_KIND((array)[grader_index]), (array)[grader_index]); \
    }                                                                                  \
    grader_driver_mark("]");                                                           \
    grader_driver_end();                                                               \
  } while (0)

#endif
