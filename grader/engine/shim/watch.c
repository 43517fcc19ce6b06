// Records a program's steps, as examine/snapshots.hpp describes, by a breakpoint at each of its lines. It is
// the build that was graded, and the handler has a stack of its own, so even unset variables hold what they
// held.

#include "watch.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <ucontext.h>
#include <unistd.h>

#include "shim.h"

#if defined(__x86_64__)
typedef uint8_t instruction;
enum { BREAKPOINT = 0xCC, PASSED_WHEN_SEEN = 1 };
#define COUNTER(context) (context)->uc_mcontext.gregs[REG_RIP]
#define REGISTER(context, n) (context)->uc_mcontext.gregs[(n) == 6 ? REG_RBP : REG_RSP]
#else
typedef uint32_t instruction;
#define BREAKPOINT 0xD4200000U
enum { PASSED_WHEN_SEEN = 0 };
#define COUNTER(context) (context)->uc_mcontext.pc
#define REGISTER(context, n) ((n) == 31 ? (context)->uc_mcontext.sp : (context)->uc_mcontext.regs[n])
#endif

static struct watch_view view;
static const struct watch_point* points;
static size_t point_count;
static instruction* originals;
// Two stretches of steps to write in full, and the most to take.
static long bounds[5];
static int console = -1;

bool watch_is_on(void) { return console >= 0; }

static void write_instruction(const struct watch_point* point, instruction code) {
  instruction* at =
      (instruction*)(view.program + (uintptr_t)point->address);  // NOLINT(performance-no-int-to-ptr)
  *at = code;
  __builtin___clear_cache((char*)at, (char*)(at + 1));
}

static int by_address(const void* address, const void* point) {
  const int64_t gap = *(const int64_t*)address - ((const struct watch_point*)point)->address;
  return (gap > 0) - (gap < 0);
}

static void write_snapshot(const struct watch_point* point, bool is_entry) {
  static long steps;
  static char text[1 << 14];
  if (steps == bounds[4]) _exit(EXIT_FAILURE);
  size_t length = (size_t)sprintf(text, "%c%ld", SHIM_SNAPSHOT_START, -(long)view.frame);
  if ((steps >= bounds[0] && steps < bounds[1]) || (steps >= bounds[2] && steps < bounds[3])) {
    length += (size_t)sprintf(text + length, "\t%.1000s\t%ld\t%ld\t%s%s\t%.1000s", view.names + point->file,
                              (long)point->line, (long)point->address, is_entry ? "e" : "",
                              point->is_last_line ? "l" : "", view.names + point->function);
    length = write_variables(&view, point, text, length, sizeof text - 1);
  }
  text[length++] = SHIM_SNAPSHOT_END;
  ++steps;
  fflush_unlocked(stdout);
  if (write(console, text, length) < 0) _exit(EXIT_FAILURE);
}

// A breakpoint is lifted so that its instruction can run, and is put back at the next one.
static void on_breakpoint(int signal_number, siginfo_t* unused, void* raw_context) {
  static const struct watch_point* lifted;
  static uintptr_t last_frame;
  (void)unused;
  ucontext_t* context = raw_context;
  const int64_t address = (int64_t)((uintptr_t)COUNTER(context) - PASSED_WHEN_SEEN - view.program);
  const struct watch_point* point = bsearch(&address, points, point_count, sizeof *points, by_address);
  if (point == NULL || point == lifted) {
    fflush_unlocked(stdout);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    return;
  }
  const int saved_errno = errno;
  COUNTER(context) -= PASSED_WHEN_SEEN;
  write_instruction(point, originals[point - points]);
  if (lifted != NULL) write_instruction(lifted, BREAKPOINT);
  view.frame = point->line == 0
                   ? 0
                   : (uintptr_t)REGISTER(context, point->base_register) + (uintptr_t)point->base_offset;
  const bool goes_on =
      lifted != NULL && lifted < point && lifted->line == point->line && view.frame == last_frame;
  if (point->line != 0 && !goes_on) write_snapshot(point, lifted != NULL && lifted->line == 0);
  lifted = point;
  last_frame = view.frame;
  errno = saved_errno;
}

static int open_the_code(struct dl_phdr_info* program, size_t size, void* unused) {
  (void)size;
  (void)unused;
  view.program = program->dlpi_addr;
  for (const ElfW(Phdr)* part = program->dlpi_phdr; part < program->dlpi_phdr + program->dlpi_phnum; ++part) {
    const uintptr_t start = view.program + part->p_vaddr;
    const uintptr_t spare = start % (uintptr_t)getpagesize();
    if (part->p_type == PT_LOAD && (part->p_flags & PF_X) != 0 &&
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        mprotect((void*)(start - spare), part->p_memsz + spare, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
      return -1;
  }
  return 1;
}

// Nothing comes from the heap, which would move what the program finds there.
void watch_start(char* settings, unsigned char junk) {
  const int file = open(WATCH_FILE, O_RDONLY | O_CLOEXEC);
  struct stat about;
  if (file < 0 || fstat(file, &about) != 0) return;
  const struct watch_plan* plan = mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  unlink(WATCH_FILE);
  if (plan == MAP_FAILED || dl_iterate_phdr(open_the_code, NULL) != 1) return;
  point_count = (size_t)plan->points;
  originals =
      mmap(NULL, point_count * sizeof *originals, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (originals == MAP_FAILED) return;
  points = (const struct watch_point*)(plan + 1);
  view.variables = (const struct watch_variable*)(points + plan->points);
  view.types = (const struct watch_type*)(view.variables + plan->variables);
  view.names = (const char*)(view.types + plan->types);
  view.junk = junk;
  for (size_t i = 0; i < sizeof bounds / sizeof *bounds; ++i) bounds[i] = strtol(settings, &settings, 10);
  // Far from the numbers that the program's own files get.
  console = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 20);
  const struct sigaction action = {.sa_sigaction = on_breakpoint, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  sigaction(SIGTRAP, &action, NULL);
  for (size_t i = 0; i < point_count; ++i) {
    originals[i] =
        *(instruction*)(view.program + (uintptr_t)points[i].address);  // NOLINT(performance-no-int-to-ptr)
    write_instruction(&points[i], BREAKPOINT);
  }
}
