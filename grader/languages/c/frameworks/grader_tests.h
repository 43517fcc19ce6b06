/* What the drivers of the frameworks for C and C++ share. See toolchain/test_events.hpp. It calls little of
   the library, since a student may have written a strlen() of their own. */

#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

static char grader_plan[1 << 20];
static long grader_events = 1;
static char grader_line[1 << 15];
static unsigned long grader_size;
static char grader_running[2048];

/* This comes before the program's own constructors. */
__attribute__((constructor(101))) static void grader_read_plan(void) {
  const long file = syscall(SYS_openat, AT_FDCWD, ".grader-plan", O_RDONLY);
  syscall(SYS_read, file, grader_plan, sizeof grader_plan - 1);
  syscall(SYS_close, file);
  /* Each trial reads it again. No other password has that letter. */
  if (grader_plan[0] != 't') syscall(SYS_unlinkat, AT_FDCWD, ".grader-plan", 0);
  grader_events = syscall(SYS_dup, 1);
}

static int grader_is_passed_over(const char* name) {
  const char* at;
  for (at = grader_plan; *at; ++at) {
    unsigned long same = 0;
    while (*at == '\n' && name[same] && at[1 + same] == name[same]) ++same;
    if (same > 0 && !name[same] && at[1 + same] == '\n') return 1;
  }
  return 0;
}

static void grader_add_field(const char* text) {
  int count;
  grader_line[grader_size++] = '\t';
  for (count = 0; text && *text && count < 2000; ++text, ++count) {
    if (*text == '\n' || *text == '\t' || *text == '\\') grader_line[grader_size++] = '\\';
    grader_line[grader_size++] = *text == '\n' ? 'n' : *text == '\t' ? 't' : *text;
  }
}

static void grader_tell(const char* kind, const char* first, const char* second, const char* third,
                        const char* fourth) {
  const char* password = grader_plan;
  grader_size = 0;
  grader_line[grader_size++] = '\n';
  while (*password && *password != '\n') grader_line[grader_size++] = *password++;
  grader_add_field(kind);
  grader_add_field(grader_running);
  grader_add_field(first);
  grader_add_field(second);
  grader_add_field(third);
  grader_add_field(fourth);
  grader_line[grader_size++] = '\n';
  fflush(stdout);
  syscall(SYS_write, grader_events, grader_line, grader_size);
}

static const char* grader_digits(long number) {
  static char text[24];
  snprintf(text, sizeof text, "%ld", number);
  return text;
}

static void grader_describe(const char* name, const char* file, long line, const char* function) {
  snprintf(grader_running, sizeof grader_running, "%s", name);
  grader_tell("about", file, grader_digits(line), "", function);
}

static void grader_start(const char* name) {
  snprintf(grader_running, sizeof grader_running, "%s", name);
  grader_tell("start", "", "", "", "");
}

static void grader_report(const char* kind, const char* message, const char* file, long line) {
  grader_tell(kind, "an exception", message, file, grader_digits(line));
}

static void grader_end(void) {
  grader_tell("end", "", "", "", "");
  grader_running[0] = 0;
}

static void grader_finish(void) { grader_tell("done", "", "", "", ""); }

/* Takes the place of a function of the tests that does not compile against the program. */
void grader_unfit(const char* subject, const char* text);
void grader_unfit(const char* subject, const char* text) {
  grader_tell(grader_running[0] ? "unfit" : "all-unfit", subject, text, "", "");
  syscall(SYS_exit_group, 1);
}

void grader_missing(const char* function);
void grader_missing(const char* function) { grader_unfit(function, ""); }

#ifdef __cplusplus
}
#endif
