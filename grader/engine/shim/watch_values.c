// Writes a program's variables as C would have them typed. Any pointer may be wild.

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "shim.h"
#include "watch.h"

enum { MOST_ITEMS = 20, MOST_LETTERS = 60, ENOUGH = 140, DEEPEST = 12, MOST_PLAUSIBLE = 1 << 30 };

struct value {
  const struct watch_view* view;
  char text[512];
  size_t length;
};

static sigjmp_buf after_a_fault;

static void on_fault(int signal_number) {
  (void)signal_number;
  siglongjmp(after_a_fault, 1);
}

static bool peek(void* copy, uintptr_t address, size_t size) {
  if (sigsetjmp(after_a_fault, 0) != 0) return false;
  memcpy(copy, (const void*)address, size);  // NOLINT(performance-no-int-to-ptr): it is the program's
  return true;
}

__attribute__((format(printf, 2, 3))) static void put(struct value* value, const char* format, ...) {
  va_list rest;
  va_start(rest, format);
  const size_t room = sizeof value->text - value->length;
  const int size = vsnprintf(value->text + value->length, room, format, rest);
  va_end(rest);
  if (size > 0 && (size_t)size < room) value->length += (size_t)size;
}

static void put_letter(struct value* value, unsigned char letter, unsigned char quote) {
  if (letter == '\n' || letter == '\t' || letter == 0) {
    put(value, "\\%c", letter == '\n' ? 'n' : letter == '\t' ? 't' : '0');
  } else if (letter < ' ' || letter == 0x7F ||
             (letter > 0x7F && (quote == '\'' || letter == value->view->junk))) {
    put(value, "\\x%02x", letter);
  } else {
    put(value, "%s%c", letter == quote || letter == '\\' ? "\\" : "", letter);
  }
}

static void put_text(struct value* value, uintptr_t address, int64_t size, bool ends_at_zero) {
  unsigned char letter = 0;
  if (size > 0 && (!peek(&letter, address, 1) || (letter != 0 && letter == value->view->junk)))
    return put(value, "?");
  put(value, "\"");
  int64_t i = 0;
  for (; i < size && peek(&letter, address + (uintptr_t)i, 1) && !(ends_at_zero && letter == 0); ++i) {
    if (i == MOST_LETTERS) return put(value, "\"...");
    put_letter(value, letter, '"');
  }
  put(value, "\"");
}

// With as few digits as tell it from its neighbours.
static void put_fraction(struct value* value, long double number, int64_t size) {
  char text[48];
  for (int digits = 6; digits <= 17; ++digits) {
    snprintf(text, sizeof text, "%.*Lg", digits, number);
    if (size == sizeof(float) ? strtof(text, NULL) == number : strtod(text, NULL) == number) break;
  }
  put(value, "%s%s", text, text[strspn(text, "-0123456789")] == 0 ? ".0" : "");
}

static void put_number(struct value* value, const struct watch_type* type, uintptr_t address) {
  union {
    unsigned char bytes[sizeof(long double)];
    uint64_t whole;
    float single;
    double twice;
    long double extended;
  } number = {{0}};
  const size_t size = (size_t)type->size;
  bool is_set = !peek(&number, address, size) ? false : value->view->junk == 0;
  for (size_t i = 0; i < size; ++i) is_set = is_set || number.bytes[i] != value->view->junk;
  const int spare = size < 8 ? 64 - 8 * (int)size : 0;
  if (!is_set && (size > 1 || type->kind >= WATCH_BOOL)) {
    put(value, "?");
  } else if (type->kind == WATCH_FRACTION) {
    put_fraction(value,
                 size == sizeof(float)    ? number.single
                 : size == sizeof(double) ? number.twice
                                          : number.extended,
                 type->size);
  } else if (type->kind == WATCH_CHAR) {
    put(value, "'");
    put_letter(value, number.bytes[0], '\'');
    put(value, "'");
  } else if (type->kind == WATCH_BOOL && number.whole < 2) {
    put(value, "%s", number.whole != 0 ? "true" : "false");
  } else if (type->kind == WATCH_SIGNED) {
    put(value, "%lld", (long long)(number.whole << spare) >> spare);
  } else {
    put(value, "%llu", (unsigned long long)number.whole);
  }
}

static int64_t count_of(const struct watch_view* view, const struct watch_type* type) {
  int64_t last = -1;
  if (type->kind == WATCH_ARRAY) return type->count;
  return peek(&last, view->frame + (uintptr_t)type->count, sizeof last) && last < MOST_PLAUSIBLE ? last + 1
                                                                                                 : 0;
}

static int64_t size_of(const struct watch_view* view, const struct watch_type* type) {
  const bool is_an_array = type->kind == WATCH_ARRAY || type->kind == WATCH_SIZED_AT_RUN_TIME;
  return is_an_array ? count_of(view, type) * size_of(view, &view->types[type->part]) : type->size;
}

static int64_t put_value(struct value* value, int64_t index, uintptr_t address, int depth);

static int64_t put_items(struct value* value, int64_t part, uintptr_t address, int64_t count, int depth) {
  const int64_t size = size_of(value->view, &value->view->types[part]);
  put(value, "{");
  for (int64_t i = 0; i < count; ++i) {
    put(value, "%s", i == 0 ? "" : ", ");
    if (i == MOST_ITEMS || value->length > ENOUGH) {
      put(value, "...");
      break;
    }
    put_value(value, part, address + (uintptr_t)(i * size), depth);
  }
  put(value, "}");
  return count;
}

static void put_members(struct value* value, const struct watch_type* type, uintptr_t address, int depth) {
  put(value, "{");
  for (int64_t i = 0; i < type->count; ++i) {
    const struct watch_variable* member = &value->view->variables[type->part + i];
    put(value, "%s", i == 0 ? "" : ", ");
    if (value->length > ENOUGH) {
      put(value, "...");
      break;
    }
    put(value, "%s: ", value->view->names + member->name);
    put_value(value, member->type, address + (uintptr_t)member->offset, depth);
  }
  put(value, "}");
}

// A pointer, a reference, or one of libstdc++'s strings or vectors.
static int64_t put_indirect(struct value* value, const struct watch_type* type, uintptr_t address,
                            int depth) {
  const struct watch_type* part = &value->view->types[type->part];
  uintptr_t words[2] = {0, 0};
  char probe = 0;
  const bool is_read = peek(words, address, type->kind >= WATCH_STRING ? sizeof words : sizeof *words);
  const uintptr_t size = type->kind == WATCH_VECTOR ? words[1] - words[0] : words[1];
  if (is_read && words[0] == 0 && type->kind == WATCH_POINTER) {
    put(value, "NULL");
  } else if (!is_read || size >= MOST_PLAUSIBLE ||
             ((type->kind != WATCH_VECTOR || size > 0) && !peek(&probe, words[0], 1))) {
    put(value, "?");
  } else if (type->kind == WATCH_STRING) {
    put_text(value, words[0], (int64_t)size, false);
    return (int64_t)size;
  } else if (type->kind == WATCH_VECTOR) {
    const int64_t each = size_of(value->view, part);
    return put_items(value, type->part, words[0], each > 0 ? (int64_t)size / each : 0, depth);
  } else if (type->kind == WATCH_POINTER && part->kind == WATCH_CHAR) {
    put_text(value, words[0], MOST_PLAUSIBLE, true);
  } else if (type->kind == WATCH_POINTER) {
    put(value, "-> ");
    put_value(value, type->part, words[0], depth);
  } else {
    return put_value(value, type->part, words[0], depth);
  }
  return -1;
}

// Returns how many items it has, or -1.
static int64_t put_value(struct value* value, int64_t index, uintptr_t address, int depth) {
  const struct watch_type* type = &value->view->types[index];
  if (type->kind <= WATCH_CHAR) {
    put_number(value, type, address);
  } else if (++depth > DEEPEST) {
    put(value, "...");
  } else if (type->kind == WATCH_OBJECT) {
    put_members(value, type, address, depth);
  } else if (type->kind >= WATCH_POINTER) {
    return put_indirect(value, type, address, depth);
  } else if (value->view->types[type->part].kind == WATCH_CHAR) {
    put_text(value, address, count_of(value->view, type), true);
  } else {
    return put_items(value, type->part, address, count_of(value->view, type), depth);
  }
  return -1;
}

size_t write_variables(const struct watch_view* view, const struct watch_point* point, char* text,
                       size_t length, size_t room) {
  const struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_NODEFER | SA_ONSTACK};
  struct sigaction before[2];
  sigaction(SIGSEGV, &action, &before[0]);
  sigaction(SIGBUS, &action, &before[1]);
  for (int64_t i = 0; i < point->variables; ++i) {
    const struct watch_variable* variable = &view->variables[point->first_variable + i];
    uintptr_t address =
        (variable->where == WATCH_IN_PROGRAM ? view->program : view->frame) + (uintptr_t)variable->offset;
    if (variable->where == WATCH_POINTED_AT_FROM_FRAME && !peek(&address, address, sizeof address)) continue;
    struct value value = {view};
    const int64_t items = put_value(&value, variable->type, address, 0);
    const int size = snprintf(text + length, room - length, "\t%s\t%.*s\t%lld", view->names + variable->name,
                              (int)value.length, value.text, (long long)items);
    if (size < 0 || (size_t)size >= room - length) break;
    length += (size_t)size;
  }
  sigaction(SIGSEGV, &before[0], NULL);
  sigaction(SIGBUS, &before[1], NULL);
  return length;
}
