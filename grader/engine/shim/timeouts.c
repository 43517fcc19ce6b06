// Waits with a time-out. They are real, so a deadline on our clocks is moved to the kernel's.

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/epoll.h>

#include "shim.h"

// A program that waits until some time of day must find that it has come.
static void note_time_out(clockid_t clock_id, const struct timespec* deadline) {
  let_the_clock_run();
  const int64_t short_by = clock_id == CLOCK_REALTIME ? length_of(*deadline) - last_reading_of(clock_id) : 0;
  if (short_by > 0) count_pause(short_by);
}

// Virtual machines and Python's lock time out on the steady clock all the time, unasked.
static int after_condition(int status, clockid_t clock_id, const struct timespec* deadline) {
  if (status == ETIMEDOUT && (clock_id == CLOCK_REALTIME || is_a_java_programs_thread()))
    note_time_out(clock_id, deadline);
  return status;
}

static int after_semaphore(int status, clockid_t clock_id, const struct timespec* deadline) {
  const int error = errno;
  if (status != 0 && error == ETIMEDOUT) note_time_out(clock_id, deadline);
  errno = error;
  return status;
}

static int after_events(int ready, int timeout) {
  if (ready == 0 && timeout > 0) let_the_clock_run();
  return ready;
}

EXPORTED int pthread_cond_timedwait(pthread_cond_t* restrict condition, pthread_mutex_t* restrict mutex,
                                    const struct timespec* restrict deadline) {
  // On x86-64 the C library also has an older one, which dlsym() may prefer.
  static __typeof__(&pthread_cond_timedwait) wait;
  if (wait == NULL) wait = (__typeof__(wait))dlvsym(RTLD_NEXT, "pthread_cond_timedwait", "GLIBC_2.3.2");
  if (wait == NULL) wait = NEXT(pthread_cond_timedwait);
  const clockid_t clock_id = nearest_clock(deadline);
  const struct timespec real = on_the_real_clock(clock_id, deadline);
  return after_condition(wait(condition, mutex, &real), clock_id, deadline);
}

EXPORTED int pthread_cond_clockwait(pthread_cond_t* restrict condition, pthread_mutex_t* restrict mutex,
                                    clockid_t clock_id, const struct timespec* restrict deadline) {
  const struct timespec real = on_the_real_clock(clock_id, deadline);
  return after_condition(NEXT(pthread_cond_clockwait)(condition, mutex, clock_id, &real), clock_id, deadline);
}

EXPORTED int sem_timedwait(sem_t* restrict semaphore, const struct timespec* restrict deadline) {
  const struct timespec real = on_the_real_clock(CLOCK_REALTIME, deadline);
  return after_semaphore(NEXT(sem_timedwait)(semaphore, &real), CLOCK_REALTIME, deadline);
}

EXPORTED int sem_clockwait(sem_t* restrict semaphore, clockid_t clock_id,
                           const struct timespec* restrict deadline) {
  const struct timespec real = on_the_real_clock(clock_id, deadline);
  return after_semaphore(NEXT(sem_clockwait)(semaphore, clock_id, &real), clock_id, deadline);
}

EXPORTED int epoll_wait(int watched, struct epoll_event* events, int most, int timeout) {
  return after_events(NEXT(epoll_wait)(watched, events, most, timeout), timeout);
}

EXPORTED int epoll_pwait(int watched, struct epoll_event* events, int most, int timeout,
                         const sigset_t* mask) {
  return after_events(NEXT(epoll_pwait)(watched, events, most, timeout, mask), timeout);
}
