#pragma once

// What the grader tells the shim of a program's lines and variables. The file is a `watch_plan`, then its
// points, variables and types, then the names. Each refers to another by its index, or its offset in the
// names.

#include <stddef.h>
#include <stdint.h>

#define WATCH_FILE ".grader-watch"

struct watch_plan {
  int64_t points;
  int64_t variables;
  int64_t types;
};

// A place in the code at which a line starts or goes on. They are in order of address.
struct watch_point {
  int64_t address;
  // 0 where a function starts, and has no frame yet.
  int64_t line;
  int64_t is_last_line;
  int64_t file;
  int64_t function;
  // The frame's base is this far from the register, by DWARF's numbers.
  int64_t base_register;
  int64_t base_offset;
  int64_t first_variable;
  int64_t variables;
};

enum { WATCH_IN_FRAME, WATCH_POINTED_AT_FROM_FRAME, WATCH_IN_PROGRAM };

// Or a member, whose frame is its object.
struct watch_variable {
  int64_t name;
  int64_t type;
  int64_t where;
  int64_t offset;
};

enum {
  WATCH_SIGNED,
  WATCH_UNSIGNED,
  WATCH_FRACTION,
  WATCH_BOOL,
  WATCH_CHAR,
  WATCH_ARRAY,
  // Its `count` is where the frame has its last index.
  WATCH_SIZED_AT_RUN_TIME,
  WATCH_POINTER,
  WATCH_REFERENCE,
  WATCH_STRING,
  WATCH_VECTOR,
  // Its `part` is the first of its members among the variables.
  WATCH_OBJECT
};

struct watch_type {
  int64_t kind;
  int64_t size;
  int64_t part;
  int64_t count;
};

// The rest is the shim's own.

struct watch_view {
  const struct watch_variable* variables;
  const struct watch_type* types;
  const char* names;
  uintptr_t program;
  uintptr_t frame;
  // What memory that was never set is filled with.
  unsigned char junk;
};

// Appends the name, the value and the size of each, as examine/snapshots.hpp has them. Returns the new
// length.
size_t write_variables(const struct watch_view* view, const struct watch_point* point, char* text,
                       size_t length, size_t room);
