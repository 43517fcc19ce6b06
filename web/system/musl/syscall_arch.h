// Each system call goes to the worker, under the number that it has on x86-64.

#define __SYSCALL_LL_E(x) (x)
#define __SYSCALL_LL_O(x) (x)

__attribute__((import_module("grader"), import_name("systemCall"))) long grader_system_call(long number, long,
                                                                                            long, long, long);

static inline long __syscall0(long n) { return grader_system_call(n, 0, 0, 0, 0); }
static inline long __syscall1(long n, long a) { return grader_system_call(n, a, 0, 0, 0); }
static inline long __syscall2(long n, long a, long b) { return grader_system_call(n, a, b, 0, 0); }
static inline long __syscall3(long n, long a, long b, long c) { return grader_system_call(n, a, b, c, 0); }
static inline long __syscall4(long n, long a, long b, long c, long d) {
  return grader_system_call(n, a, b, c, d);
}
static inline long __syscall5(long n, long a, long b, long c, long d, long e) {
  return grader_system_call(n, a, b, c, d);
}
static inline long __syscall6(long n, long a, long b, long c, long d, long e, long f) {
  return grader_system_call(n, a, b, c, d);
}
