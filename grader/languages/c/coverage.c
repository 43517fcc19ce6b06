/* Compiled into a reference together with -fsanitize-coverage=trace-pc, as C or as C++. It marks the places
   that were reached in a file, one byte for each address of the program. */

#include <fcntl.h>
#include <stddef.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const char __executable_start; /* NOLINT(bugprone-reserved-identifier): the linker's names */
extern const char __etext;            /* NOLINT(bugprone-reserved-identifier) */

#ifdef __clang__
__attribute__((no_sanitize("coverage")))
#else
__attribute__((no_sanitize_coverage))
#endif
void __sanitizer_cov_trace_pc(void) { /* NOLINT(bugprone-reserved-identifier): the compiler's name */
  static unsigned char* reached;
  if (reached == NULL) {
    const size_t size = (size_t)(&__etext - &__executable_start);
    const int file = open(".grader-coverage", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (ftruncate(file, (off_t)size) != 0) _exit(1);
    reached = (unsigned char*)mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
  }
  unsigned char* count = reached + ((const char*)__builtin_return_address(0) - &__executable_start);
  if (*count < 255) ++*count;
}

#ifdef __cplusplus
}
#endif
