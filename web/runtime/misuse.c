// The handlers of Clang's checks for undefined behaviour. Those that end the program write what
// toolchain/native/sanitizer.cpp reads. The others are in every build, and only cast doubt on the run.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "host.h"

struct place {
  const char* file;
  uint32_t line;
  uint32_t column;
};

struct type {
  uint16_t kind;
  // The lowest bit is for a sign, and the others give the width.
  uint16_t form;
  char name[];
};

struct check {
  struct place place;
  const struct type* type;
  const struct type* second_type;
};

static long long value_of(const struct type* type, uintptr_t handle) {
  const unsigned width = 1U << (type->form >> 1U);
  return (type->form & 1U) != 0 && width < 64 ? (long long)(handle << (64 - width)) >> (64 - width)
                                              : (long long)handle;
}

#define REPORT(format, ...)                                                                      \
  fprintf(stderr, "%s:%u:%u: runtime error: " format "\n", check->place.file, check->place.line, \
          check->place.column, __VA_ARGS__);                                                     \
  _Exit(1)
#define HANDLER(name, ...) void __ubsan_handle_##name(const struct check* check, ##__VA_ARGS__)
#define OVERFLOW_HANDLER(operation, sign)                                                       \
  HANDLER(operation##_overflow_abort, uintptr_t left, uintptr_t right) {                        \
    REPORT("signed integer overflow: %lld %s %lld cannot be represented in type %s",            \
           value_of(check->type, left), sign, value_of(check->type, right), check->type->name); \
  }

OVERFLOW_HANDLER(add, "+")
OVERFLOW_HANDLER(sub, "-")
OVERFLOW_HANDLER(mul, "*")

HANDLER(negate_overflow_abort, uintptr_t value) {
  REPORT("signed integer overflow: negation of %lld", value_of(check->type, value));
}

HANDLER(divrem_overflow_abort, uintptr_t left, uintptr_t right) {
  (void)left;
  REPORT("%s", value_of(check->type, right) == 0 ? "division by zero" : "signed integer overflow");
}

HANDLER(out_of_bounds_abort, uintptr_t index) {
  REPORT("index %lld out of bounds for type %s", value_of(check->second_type, index), check->type->name);
}

HANDLER(type_mismatch_v1_abort, uintptr_t pointer) {
  (void)pointer;
  REPORT("use of null pointer of type %s", check->type->name);
}

HANDLER(shift_out_of_bounds_abort, uintptr_t left, uintptr_t right) {
  (void)left;
  REPORT("shift exponent %lld is too large for type %s", value_of(check->second_type, right),
         check->type->name);
}

HANDLER(load_invalid_value_abort, uintptr_t value) {
  REPORT("load of value %lu, which is not a valid value for type %s", (unsigned long)value,
         check->type->name);
}

HANDLER(missing_return) {
  REPORT("%s", "execution reached the end of a value-returning function without returning a value");
}

#define DOUBT(format, ...)                                                                                 \
  char detail[300];                                                                                        \
  snprintf(detail, sizeof detail, "at %s:%u, " format, check->place.file, check->place.line, __VA_ARGS__); \
  grader_doubt("misuse", detail)

HANDLER(out_of_bounds, uintptr_t index) {
  DOUBT("the index %lld is outside the array", value_of(check->second_type, index));
}

HANDLER(vla_bound_not_positive, uintptr_t size) {
  if (value_of(check->type, size) == 0) return;
  DOUBT("an array is given the size %lld", value_of(check->type, size));
}

HANDLER(float_cast_overflow, uintptr_t value) {
  (void)value;
  DOUBT("a number does not fit in the type %s", check->second_type->name);
}
