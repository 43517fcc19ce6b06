// Start-up of the candidate, and a console that behaves as the student's own does.

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "shim.h"

typedef int (*main_function)(int, char**, char**);

static main_function real_main;
static unsigned char fill_byte;
static bool console;
static ssize_t (*real_read)(int, void*, size_t);

// What was printed before a crash is part of the evidence.
static void on_crash(int signal_number) {
  trace_event(SHIM_EVENT_CRASH, (unsigned long)signal_number);
  fflush_unlocked(stdout);
  raise(signal_number);
}

static void catch_crashes(void) {
  static char handler_stack[1 << 16];
  const stack_t stack = {.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
  sigaltstack(&stack, NULL);
  const struct sigaction action = {.sa_handler = on_crash, .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
  const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
  for (size_t i = 0; i < sizeof crashes / sizeof *crashes; ++i) sigaction(crashes[i], &action, NULL);
}

// The loader leaves timings and random values on the stack, which uninitialised variables would pick up.
__attribute__((noinline)) static void fill_stack(void) {
  volatile uint64_t unused[4096];
  const uint64_t pattern = fill_byte * 0x0101010101010101ULL;
  for (size_t i = 0; i < sizeof unused / sizeof *unused; ++i) unused[i] = pattern;
}

static int filled_main(int argc, char** argv, char** environment) {
  fill_stack();
  const int status = real_main(argc, argv, environment);
  __asm__ volatile("");  // no tail call: main's frame must lie inside the part that was filled
  return status;
}

// Library calls leave copies of the stack guard behind, so it too must be the same in every run.
static void fix_stack_guard(void) {
  const uint64_t guard = 0x5A17C3E96B2D4F00ULL;
#if defined(__x86_64__)
  __asm__ volatile("movq %0, %%fs:0x28" : : "r"(guard));
#elif defined(__aarch64__)
  // It is a variable of the loader's, on a page that has been made read-only.
  uint64_t* kept = dlsym(RTLD_DEFAULT, "__stack_chk_guard");
  char* page = (char*)kept - (uintptr_t)kept % (uintptr_t)getpagesize();
  if (kept != NULL && mprotect(page, 1, PROT_READ | PROT_WRITE) == 0) *kept = guard;
#endif
}

static FILE* buffered_as_a_console(FILE* stream) {
  // With buffers of their own, the streams would leave their pipes' numbers and times on the stack.
  static char buffers[2][4096];
  // With both line-buffered, glibc shows a prompt before it reads.
  if (stream == stdin || stream == stdout)
    setvbuf(stream, buffers[stream == stdout], console ? _IOLBF : _IOFBF, sizeof buffers[0]);
  return stream;
}

static bool is_console_device(const char* name) {
  return name == NULL || strncmp(name, "/dev/std", strlen("/dev/std")) == 0;
}

// Opening a stream again forgets how it was buffered.
EXPORTED FILE* freopen(const char* restrict name, const char* restrict mode, FILE* restrict stream) {
  FILE* opened = NEXT(freopen)(name, mode, stream);
  return is_console_device(name) ? buffered_as_a_console(opened) : opened;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's name for what calls main()
EXPORTED int __libc_start_main(main_function main, int argc, char** argv, void (*init)(void),
                               void (*fini)(void), void (*loader_fini)(void), void* stack_end) {
  hand_on_draws();
  pthread_atfork(keep_pauses_real, NULL, NULL);
  console = getenv(SHIM_CONSOLE) != NULL;
  buffered_as_a_console(stdin);
  buffered_as_a_console(stdout);
  const char* fill = getenv(SHIM_FILL);
  if (fill != NULL) {
    fill_byte = (unsigned char)strtol(fill, NULL, 10);
    fix_stack_guard();
    if (getenv("ASAN_OPTIONS") == NULL) catch_crashes();  // a sanitizer has handlers of its own
    real_main = main;
    main = filled_main;
  }
  if (getenv(SHIM_TRIALS) != NULL) run_trials();
  const char* trace = getenv(SHIM_TRACE);
  if (trace != NULL) trace_start(strtol(trace, NULL, 10));
  char* watch = getenv(SHIM_WATCH);
  if (watch != NULL && fill != NULL) watch_start(watch, fill_byte);
  return NEXT(__libc_start_main)(main, argc, argv, init, fini, loader_fini, stack_end);
}

// A prompt from printf() shows before a read that bypasses stdio, as it does on Windows.
EXPORTED ssize_t read(int descriptor, void* buffer, size_t size) {
  if (real_read == NULL) real_read = NEXT(read);
  if (descriptor == STDIN_FILENO && console) fflush(stdout);
  const ssize_t count = real_read(descriptor, buffer, size);
  if (descriptor == STDIN_FILENO && count < 0) keep_pauses_real();
  return count;
}

// At a terminal Python sends input()'s prompt to stderr, and Node.js echoes what is typed.
EXPORTED int isatty(int descriptor) {
  if (dlsym(RTLD_DEFAULT, "Py_Initialize") != NULL || dlsym(RTLD_DEFAULT, "uv_run") != NULL) return 0;
  return NEXT(isatty)(descriptor);
}

// The C library's own goes to /tmp, whatever TMPDIR says.
EXPORTED FILE* tmpfile(void) {
  char name[] = "tmpfile-XXXXXX";
  const int descriptor = mkstemp(name);
  if (descriptor < 0) return NULL;
  unlink(name);
  return fdopen(descriptor, "w+");
}
EXPORTED FILE* tmpfile64(void) { return tmpfile(); }

static bool is_console_command(const char* command) {
  static const char* const names[] = {"pause", "cls", "clear", "color", "title", "chcp", "mode"};
  command += strspn(command, " @");
  const size_t length = strcspn(command, " >.");
  for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
    if (strlen(names[i]) == length && strncasecmp(command, names[i], length) == 0) return true;
  }
  return false;
}

EXPORTED int system(const char* command) {
  if (command != NULL && getenv(SHIM_WINDOWS) != NULL && is_console_command(command)) return 0;
  if (command != NULL && strchr(command, '&') != NULL) keep_pauses_real();
  return NEXT(system)(command);
}
