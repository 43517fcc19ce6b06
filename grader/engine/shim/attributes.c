// The sandbox lets no program change a file's mode or times. For its own files, in the scratch folder, that
// is hidden from it, so that copying one works. It could do all this itself, so nothing here needs to be
// trusted.

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

#include <fcntl.h>
#include <stdarg.h>

#include "shim.h"

static int forgiven_in_scratch(int status, int folder, const char* name) {
  if (status == 0 || errno != EPERM || name == NULL) return status;
  if (folder != AT_FDCWD && name[0] != '/') return 0;
  const char* scratch = getenv("HOME");
  char path[PATH_MAX];
  if (scratch == NULL || realpath(name, path) == NULL) return status;
  errno = EPERM;
  return strncmp(path, scratch, strlen(scratch)) == 0 ? 0 : status;
}

// A linker makes its output executable last. A new file can have any mode, so a copy takes its place.
static void make_executable(const char* name) {
  struct stat status;
  if (stat(name, &status) != 0 || !S_ISREG(status.st_mode) || (status.st_mode & S_IXUSR) != 0) return;
  const int old = openat(AT_FDCWD, name, O_RDONLY | O_CLOEXEC);
  const int copy =
      old < 0 || unlink(name) != 0 ? -1 : openat(AT_FDCWD, name, O_WRONLY | O_CREAT | O_CLOEXEC, 0700);
  while (copy >= 0 && sendfile(copy, old, NULL, INT_MAX) > 0) continue;
  close(copy);
  close(old);
}

EXPORTED int chmod(const char* name, mode_t mode) {
  const int status = forgiven_in_scratch(NEXT(chmod)(name, mode), AT_FDCWD, name);
  if (status == 0 && (mode & S_IXUSR) != 0) make_executable(name);
  return status;
}

EXPORTED int fchmodat(int folder, const char* name, mode_t mode, int flags) {
  const int status = forgiven_in_scratch(NEXT(fchmodat)(folder, name, mode, flags), folder, name);
  if (status == 0 && folder == AT_FDCWD && (mode & S_IXUSR) != 0) make_executable(name);
  return status;
}

EXPORTED int utime(const char* name, const struct utimbuf* times) {
  return forgiven_in_scratch(NEXT(utime)(name, times), AT_FDCWD, name);
}

EXPORTED int utimes(const char* name, const struct timeval times[2]) {
  return forgiven_in_scratch(NEXT(utimes)(name, times), AT_FDCWD, name);
}

EXPORTED int utimensat(int folder, const char* name, const struct timespec times[2], int flags) {
  return forgiven_in_scratch(NEXT(utimensat)(folder, name, times, flags), folder, name);
}

// The C++ library makes a copy write-only, and counts on fchmod() to put that right.
EXPORTED int open(const char* name, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  const mode_t mode = creates ? va_arg(rest, mode_t) | S_IRUSR | S_IWUSR : 0;
  va_end(rest);
  return openat(AT_FDCWD, name, flags, mode);
}

EXPORTED int open64(const char* name, int flags, ...) __attribute__((alias("open")));
