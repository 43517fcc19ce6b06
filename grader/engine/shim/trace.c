// In a traced run, records which statement wrote each byte, read each line, drew each random number, or
// crashed. A seccomp filter turns the system calls into signals, so every I/O library is seen alike.

#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include "shim.h"

#if defined(__x86_64__)
#define ARGUMENT(context, n) (context)->uc_mcontext.gregs[(n) == 1 ? REG_RSI : REG_RDX]
#define RESULT(context) (context)->uc_mcontext.gregs[REG_RAX]
#elif defined(__aarch64__)
#define ARGUMENT(context, n) (context)->uc_mcontext.regs[n]
#define RESULT(context) (context)->uc_mcontext.regs[0]
#else
#error "The shim supports x86-64 and AArch64."
#endif

enum { MOST_FRAMES = 40, MOST_EVENTS = 20000, MOST_DRAWS = 2000, SAMPLES = 200, SAMPLE_EVERY_US = 250 };
// The filter lets a call through when this stands in an argument that read and write do not have.
enum { PASS_MARK = 0x7ACE };

static int log_file = -1;
static unsigned long written;
static ElfW(Addr) program_base;
static ElfW(Addr) program_end;

bool trace_is_on(void) { return log_file >= 0; }

void trace_event(char kind, unsigned long value) {
  static int events;
  static int draws;
  if (!trace_is_on()) return;
  if ((kind == SHIM_EVENT_DRAW || kind == SHIM_EVENT_SEED) && ++draws > MOST_DRAWS) return;
  if (kind != SHIM_EVENT_CRASH && kind != SHIM_EVENT_SAMPLE && ++events > MOST_EVENTS) return;
  // The unwinder must not be entered again by a sample.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &before);
  void* frames[MOST_FRAMES];
  const int count = backtrace(frames, MOST_FRAMES);
  char line[64 + MOST_FRAMES * 21];
  int length = snprintf(line, sizeof line, "%c %lu %lu", kind, value, written);
  for (int i = 0; i < count; ++i) {
    const ElfW(Addr) address = (ElfW(Addr))frames[i];
    if (address < program_base || address >= program_end) continue;
    // A return address is just past its call. The instruction that a signal interrupted is itself the place.
    const bool interrupted = i == 3 && (kind == SHIM_EVENT_CRASH || kind == SHIM_EVENT_SAMPLE);
    length +=
        snprintf(line + length, sizeof line - (size_t)length, " %lu", address - program_base - !interrupted);
  }
  line[length++] = '\n';
  syscall(SYS_write, log_file, line, length);
  sigprocmask(SIG_SETMASK, &before, NULL);
}

static void on_system_call(int signal_number, siginfo_t* call, void* raw_context) {
  (void)signal_number;
  ucontext_t* context = raw_context;
  const int saved_errno = errno;
  const bool reading = call->si_syscall == SYS_read;
  if (reading) trace_event(SHIM_EVENT_READ, 0);
  const long count = syscall(call->si_syscall, reading ? STDIN_FILENO : STDOUT_FILENO, ARGUMENT(context, 1),
                             ARGUMENT(context, 2), PASS_MARK);
  RESULT(context) = (__typeof__(RESULT(context)))(count < 0 ? -errno : count);
  if (!reading && count > 0) {
    trace_event(SHIM_EVENT_WRITE, (unsigned long)count);
    written += (unsigned long)count;
  }
  errno = saved_errno;
}

static void on_sample(int signal_number) {
  static int samples;
  trace_event(SHIM_EVENT_SAMPLE, (unsigned long)signal_number);
  if (++samples >= SAMPLES) _exit(EXIT_FAILURE);
  // Set anew each time, so that the program gets to run between samples however slow they are.
  const struct itimerval next = {.it_value = {0, SAMPLE_EVERY_US}};
  setitimer(ITIMER_REAL, &next, NULL);
}

static int find_program(struct dl_phdr_info* program, size_t size, void* unused) {
  (void)size;
  (void)unused;
  program_base = program->dlpi_addr;
  for (int i = 0; i < program->dlpi_phnum; ++i) {
    const ElfW(Phdr)* header = &program->dlpi_phdr[i];
    if (header->p_type == PT_LOAD) program_end = program_base + header->p_vaddr + header->p_memsz;
  }
  return 1;
}

static void trap_console_calls(void) {
  struct sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[3])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, PASS_MARK, 9, 0),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_read, 4, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_write, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_writev, 0, 5),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, STDOUT_FILENO, 2, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, STDIN_FILENO, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  const struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
  const struct sigaction action = {.sa_sigaction = on_system_call, .sa_flags = SA_SIGINFO};
  sigaction(SIGSYS, &action, NULL);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

void trace_start(long sample_after_ms) {
  unsetenv(SHIM_TRACE);
  dl_iterate_phdr(find_program, NULL);
  // The first backtrace loads the unwinder, which is not safe inside a signal handler.
  void* frame = NULL;
  backtrace(&frame, 1);
  setvbuf(stdout, NULL, _IONBF, 0);
  log_file = open(SHIM_TRACE_FILE, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  trap_console_calls();
  if (sample_after_ms == 0) return;
  const struct sigaction action = {.sa_handler = on_sample, .sa_flags = SA_RESTART};
  sigaction(SIGALRM, &action, NULL);
  sigaction(SIGPROF, &action, NULL);
  const long delay = labs(sample_after_ms);
  const struct itimerval first = {.it_value = {delay / 1000, delay % 1000 * 1000}};
  setitimer(sample_after_ms > 0 ? ITIMER_PROF : ITIMER_REAL, &first, NULL);
}

// While tracing, nothing may hold output back: each byte must be written by the statement that printed it.
EXPORTED int setvbuf(FILE* restrict stream, char* restrict buffer, int mode, size_t size) {
  return trace_is_on() && stream == stdout ? 0 : NEXT(setvbuf)(stream, buffer, mode, size);
}

EXPORTED bool sync_with_stdio(bool synchronised) __asm__("_ZNSt8ios_base15sync_with_stdioEb");
EXPORTED bool sync_with_stdio(bool synchronised) {
  bool (*const real)(bool) = (bool (*)(bool))dlsym(RTLD_NEXT, "_ZNSt8ios_base15sync_with_stdioEb");
  return trace_is_on() || watch_is_on() || real == NULL || real(synchronised);
}
