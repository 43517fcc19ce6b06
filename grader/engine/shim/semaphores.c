// Named semaphores are files in /dev/shm, which the sandbox closes. Python's multiprocessing unlinks each at
// once and shares it by forking, so one in shared memory serves as well.

#include <errno.h>
#include <fcntl.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stddef.h>
#include <sys/mman.h>

#include "shim.h"

EXPORTED sem_t* sem_open(const char* name, int flags, ...) {
  (void)name;
  errno = ENOENT;
  if ((flags & O_CREAT) == 0) return SEM_FAILED;
  va_list rest;
  va_start(rest, flags);
  (void)va_arg(rest, mode_t);
  const unsigned value = va_arg(rest, unsigned);
  va_end(rest);
  sem_t* made = mmap(NULL, sizeof *made, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return made == MAP_FAILED || sem_init(made, 1, value) != 0 ? SEM_FAILED : made;
}

EXPORTED int sem_close(sem_t* semaphore) { return munmap(semaphore, sizeof *semaphore); }

EXPORTED int sem_unlink(const char* name) {
  (void)name;
  return 0;
}
