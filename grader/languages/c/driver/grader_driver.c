/* The driver's own unit, compiled as C or as C++. The list of snippets, and stand-ins for functions that are
   missing, are added at its end. See toolchain/driver.hpp for the report. */
#pragma GCC diagnostic ignored "-Wunused-function"

#ifdef __cplusplus
extern "C" {
#endif

/* Under names of their own, so that no header is read and a student's function of the same name does no harm.
 */
extern void* grader_stdout __asm__("stdout");
void* grader_open(const char* name, const char* mode) __asm__("fopen");
int grader_print(void* file, const char* format, ...) __asm__("fprintf");
int grader_format(char* text, unsigned long size, const char* format, ...) __asm__("snprintf");
int grader_close(void* file) __asm__("fclose");
int grader_flush(void* file) __asm__("fflush");
double grader_read_real(const char* text, char** end) __asm__("strtod");
char* grader_variable(const char* name) __asm__("getenv");
void grader_stop(int status) __asm__("_exit");

static void* grader_out;
/* What a call returns is its caller's, and no leak. */
const void* volatile grader_driver_kept;

static int grader_has_reported;

/* The program may have gone to another folder. In a browser, its own is the root. */
static void* grader_report(const char* heading) {
  char name[512];
#ifdef __wasm__
  const char* home = 0;
#else
  const char* home = grader_variable("HOME");
#endif
  void* file;
  grader_format(name, sizeof name, "%s/.grader-result", home ? home : ".");
  file = grader_open(name, "w");
  grader_has_reported = 1;
  if (!file) grader_stop(1);
  grader_print(file, "%s\n", heading);
  return file;
}

void grader_driver_begin(int is_result) {
  grader_out = is_result ? grader_report("returned") : grader_stdout;
}
int grader_driver_is_result(void) { return grader_out != grader_stdout; }

void grader_driver_mark(const char* text) { grader_print(grader_out, "%s", text); }

void grader_driver_end(void) {
  grader_driver_mark("\n");
  if (grader_out != grader_stdout) grader_close(grader_out);
}

static void grader_quote(const char* text, unsigned long size, char quote) {
  grader_print(grader_out, "%c", quote);
  for (; size > 0; --size, ++text) {
    const int byte = (unsigned char)*text;
    grader_print(grader_out,
                 byte == '\n'                    ? "\\n"
                 : byte == '\t'                  ? "\\t"
                 : byte < ' '                    ? "\\x%02x"
                 : byte == quote || byte == '\\' ? "\\%c"
                                                 : "%c",
                 byte);
  }
  grader_print(grader_out, "%c", quote);
}

void grader_driver_text(const char* text, unsigned long size) { grader_quote(text, size, '"'); }

/* A result has all the digits that it needs. What is shown has few, since right programs differ in the last.
 */
static void grader_real(double value, int is_single) {
  const int is_result = grader_driver_is_result();
  char text[40];
  const char* mark = text;
  int digits = is_single ? 6 : is_result ? 15 : 10;
  for (;; ++digits) {
    double back;
    grader_format(text, sizeof text, "%.*g", digits, value == 0 ? 0 : value);
    back = grader_read_real(text, 0);
    if (!is_result || digits == 17 || (is_single ? (float)back == (float)value : back == value)) break;
  }
  while (*mark == '-' || (*mark >= '0' && *mark <= '9')) ++mark;
  grader_print(grader_out, "%s%s%s", value != value ? "nan" : text, *mark ? "" : ".0",
               is_result && is_single && value - value == 0 ? "f" : "");
}

static void grader_pointer(const char* pointer, int is_string) {
  unsigned long size = 0;
  grader_driver_kept = pointer;
  while (pointer && is_string && pointer[size]) ++size;
  if (pointer && is_string) {
    grader_driver_text(pointer, size);
  } else {
    grader_driver_mark(pointer ? "?" : "null");
  }
}

void grader_driver_scalar(int kind, ...) {
  __builtin_va_list rest;
  char character;
  __builtin_va_start(rest, kind);
  switch (kind) {
    case GRADER_NOTHING: grader_driver_mark("void"); break;
    case GRADER_TRUTH: grader_driver_mark(__builtin_va_arg(rest, int) ? "true" : "false"); break;
    case GRADER_CHARACTER:
      character = (char)__builtin_va_arg(rest, int);
      grader_quote(&character, 1, '\'');
      break;
    case GRADER_INT: grader_print(grader_out, "%d", __builtin_va_arg(rest, int)); break;
    case GRADER_UNSIGNED: grader_print(grader_out, "%u", __builtin_va_arg(rest, unsigned)); break;
    case GRADER_LONG: grader_print(grader_out, "%ld", __builtin_va_arg(rest, long)); break;
    case GRADER_UNSIGNED_LONG: grader_print(grader_out, "%lu", __builtin_va_arg(rest, unsigned long)); break;
    case GRADER_FLOAT:
    case GRADER_DOUBLE: grader_real(__builtin_va_arg(rest, double), kind == GRADER_FLOAT); break;
    case GRADER_LONG_DOUBLE: grader_real((double)__builtin_va_arg(rest, long double), 0); break;
    case GRADER_STRING:
    case GRADER_POINTER: grader_pointer(__builtin_va_arg(rest, const char*), kind == GRADER_STRING); break;
    default: grader_driver_mark("?");
  }
  __builtin_va_end(rest);
}

/* It is not static, so that each stand-in is seen to call it. */
void grader_missing(const char* function);
void grader_missing(const char* function) {
  grader_print(grader_report("unfit"), "%s\n\n", function);
  grader_flush(0);
  grader_stop(1);
}

#ifdef __cplusplus
/* A type_info as the C++ ABI lays it out. Only one with a single base has the last member. */
struct grader_type {
  const void* const* table;
  const char* name;
  const grader_type* base;
};

typedef void (*grader_handler)();
extern const void* const grader_table_with_one_base[] __asm__("_ZTVN10__cxxabiv120__si_class_type_infoE");
const grader_type* grader_thrown_type() __asm__("__cxa_current_exception_type");
char* grader_demangle(const char* name, char* buffer, unsigned long* size,
                      int* status) __asm__("__cxa_demangle");
grader_handler grader_set_terminate(grader_handler handler) __asm__("_ZSt13set_terminatePFvvE");
static grader_handler grader_usual_end;
static const grader_type* grader_own_type;

#ifndef __wasm__
/* The linker sends the program's own `throw` here, and not the library's. */
void grader_real_throw(void* error, const grader_type* type,
                       void (*destroy)(void*)) __asm__("__real___cxa_throw");
void grader_throw(void* error, const grader_type* type, void (*destroy)(void*)) __asm__("__wrap___cxa_throw");
void grader_throw(void* error, const grader_type* type, void (*destroy)(void*)) {
  grader_own_type = type;
  grader_real_throw(error, type, destroy);
}
#endif

/* The exception is never caught, so that a trace still shows where it was thrown. */
static void grader_report_exception() {
  const grader_type* type = grader_thrown_type();
  void* file = type ? grader_report(type == grader_own_type ? "thrown" : "raised") : 0;
  for (; type; type = type->table == grader_table_with_one_base + 2 ? type->base : 0) {
    const char* name = grader_demangle(type->name + (*type->name == '*'), 0, 0, 0);
    grader_print(file, "%s%s", name ? name : type->name,
                 type->table == grader_table_with_one_base + 2 ? "\t" : "\n\n");
  }
  grader_flush(0);
  grader_usual_end();
}
#endif

static int grader_is_chosen(const char* id) {
  const char* chosen = grader_variable("GRADER_CASE");
  while (chosen && *id && *id == *chosen) ++id, ++chosen;
  return !*id;
}

static void grader_run_chosen(void);

/* The linker sends the call of main() here. */
int grader_driver_main(void) __asm__("__wrap_main");
int grader_driver_main(void) {
#ifdef __cplusplus
  grader_usual_end = grader_set_terminate(grader_report_exception);
#endif
  grader_run_chosen();
  if (!grader_has_reported) grader_close(grader_report("ended"));
  return 0;
}

#ifdef __cplusplus
}
#endif
