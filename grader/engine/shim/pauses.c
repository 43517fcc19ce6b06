// Pauses that cost no real time: the clocks move on instead. One that is too long to skip is real.

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

#include "fixed_clock.h"
#include "shim.h"

enum { LONGEST_WINDOWS_SECONDS = 600 };

static const int64_t billion = 1000000000;

static int64_t paused;
static int64_t skipped;
// The program has started another, or looks for input between its pauses.
static bool waits_on_others;

int64_t time_paused(void) { return __atomic_load_n(&paused, __ATOMIC_RELAXED); }

int64_t time_skipped(void) { return __atomic_load_n(&skipped, __ATOMIC_RELAXED); }

static bool skip_up_to(int64_t length, int64_t longest_seconds) {
  if (!can_skip(length, time_skipped(), longest_seconds)) return false;
  __atomic_add_fetch(&paused, length, __ATOMIC_RELAXED);
  __atomic_add_fetch(&skipped, length, __ATOMIC_RELAXED);
  return true;
}

bool skip_pause(int64_t nanoseconds) { return skip_up_to(nanoseconds, LONGEST_SKIPPED_SECONDS); }

void keep_pauses_real(void) { waits_on_others = true; }

void forget_others(void) { waits_on_others = false; }

// A pause may be there to let another thread, another process or an alarm go first.
static bool is_alone(void) {
  static const char* single_threaded;
  if (single_threaded == NULL) single_threaded = dlsym(RTLD_DEFAULT, "__libc_single_threaded");
  struct itimerval timer = {0};
  if (waits_on_others || single_threaded == NULL || !*single_threaded) return false;
  siginfo_t child;
  const int saved_errno = errno;
  const bool has_child = waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
  errno = saved_errno;
  if (has_child) return false;
  return trace_is_on() || (getitimer(ITIMER_REAL, &timer) == 0 && !timerisset(&timer.it_value));
}

// Short pauses may be a poll for something that takes real time. So the first tenth of a second of them is
// real.
static bool is_an_early_poll(int64_t length) {
  static int64_t polled;
  if (length < 0 || length >= billion / 10 - polled) return false;
  polled += length;
  return true;
}

static bool is_skipped(int64_t length) {
  return is_alone() && !is_an_early_poll(length) && skip_pause(length);
}

// Those of several threads overlap.
void count_pause(int64_t nanoseconds) {
  if (!is_alone()) let_the_clock_run();
  __atomic_add_fetch(&paused, nanoseconds, __ATOMIC_RELAXED);
}

// A negative time is how the stand-in for Windows's Sleep() asks for a pause that is skipped even among
// threads.
EXPORTED int nanosleep(const struct timespec* wanted, struct timespec* remaining) {
  const bool is_windows = wanted->tv_sec < 0;
  const struct timespec span =
      is_windows ? (struct timespec){wanted->tv_nsec / billion, wanted->tv_nsec % billion} : *wanted;
  const int64_t length = length_of(span);
  if (is_windows ? skip_up_to(length, LONGEST_WINDOWS_SECONDS) : is_skipped(length)) return 0;
  const int status = NEXT(nanosleep)(&span, remaining);
  if (status == 0) count_pause(length);
  return status;
}

EXPORTED int clock_nanosleep(clockid_t clock_id, int flags, const struct timespec* wanted,
                             struct timespec* remaining) {
  const bool is_deadline = (flags & TIMER_ABSTIME) != 0;
  // From the reading that the deadline was made of, so that a pause of a second counts as exactly that.
  const int64_t length = length_of(*wanted) - (is_deadline ? last_reading_of(clock_id) : 0);
  if (is_deadline && length > 0) note_reading(clock_id, length_of(*wanted));
  if (is_skipped(length)) return 0;
  const struct timespec real = is_deadline ? on_the_real_clock(clock_id, wanted) : *wanted;
  const int status = NEXT(clock_nanosleep)(clock_id, flags, &real, remaining);
  if (status == 0 && length > 0) count_pause(length);
  return status;
}

EXPORTED int thrd_sleep(const struct timespec* wanted, struct timespec* remaining) {
  return nanosleep(wanted, remaining);
}

EXPORTED int usleep(useconds_t microseconds) {
  return nanosleep(&(struct timespec){microseconds / 1000000, microseconds % 1000000 * 1000L}, NULL);
}

EXPORTED unsigned sleep(unsigned seconds) {
  struct timespec remaining = {0};
  return nanosleep(&(struct timespec){seconds, 0}, &remaining) == 0 ? 0 : (unsigned)remaining.tv_sec;
}

// With no descriptors to watch, this is an old way to pause.
EXPORTED int select(int count, fd_set* restrict reading, fd_set* restrict writing, fd_set* restrict failing,
                    struct timeval* restrict timeout) {
  if (count > 0 && reading != NULL && FD_ISSET(STDIN_FILENO, reading)) keep_pauses_real();
  const int64_t length =
      timeout == NULL ? 0 : length_of((struct timespec){timeout->tv_sec, timeout->tv_usec * 1000});
  if (count == 0 && timeout != NULL && is_skipped(length)) return 0;
  const int ready = NEXT(select)(count, reading, writing, failing, timeout);
  if (ready == 0 && length > 0) count_pause(length);
  return ready;
}

EXPORTED int poll(struct pollfd* watched, nfds_t count, int timeout) {
  const int ready = NEXT(poll)(watched, count, timeout);
  if (ready == 0 && timeout > 0) let_the_clock_run();
  for (nfds_t i = 0; ready == 0 && i < count; ++i) {
    if (watched[i].fd == STDIN_FILENO) keep_pauses_real();
  }
  return ready;
}

EXPORTED int ioctl(int descriptor, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  if (descriptor == STDIN_FILENO && request == FIONREAD) keep_pauses_real();
  return (int)syscall(SYS_ioctl, descriptor, request, argument);
}
