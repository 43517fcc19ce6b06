#include "run/call_filter.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <csignal>
#include <cstdint>
#include <memory>

#include "os/fd.hpp"
#include "os/system_error.hpp"
#include "run/landlock_abi.hpp"
#include "run/listener.hpp"
#include "run/protocol.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// These reach only the process itself, its open descriptors, or paths that the fence guards.
// Whatever is not listed, such as a call newer than this list, fails as if the kernel lacked it.
constexpr std::string_view harmless_calls = R"(
  access arch_prctl brk capget chdir clock_getres clock_gettime clock_nanosleep close close_range
  copy_file_range creat dup dup2 dup3 epoll_create epoll_create1 epoll_ctl epoll_pwait epoll_pwait2 epoll_wait
  eventfd eventfd2 execve execveat exit exit_group faccessat faccessat2 fadvise64 fchdir fdatasync flock fstat fstatfs
  fsync ftruncate futex get_mempolicy getcpu getcwd getdents getdents64 getegid geteuid getgid getgroups
  getitimer getpeername getpgid getpgrp getpid getppid getpriority getresgid getresuid getrlimit
  getrusage getsid getsockname getsockopt gettid gettimeofday getuid lseek lstat madvise membarrier
  mincore mkdir mkdirat mprotect mremap msync munmap nanosleep newfstatat pause pipe pipe2 poll ppoll
  pread64 preadv pselect6 pwrite64 pwritev readlink readlinkat recvfrom recvmsg rename renameat renameat2
  restart_syscall rmdir rseq rt_sigaction rt_sigpending rt_sigprocmask rt_sigreturn rt_sigsuspend
  rt_sigtimedwait sched_get_priority_max sched_get_priority_min sched_getaffinity sched_getparam
  sched_getscheduler sched_yield select sendfile sendmsg sendto set_robust_list set_tid_address
  setrlimit shutdown sigaltstack signalfd signalfd4 splice stat statfs statx sysinfo time
  timer_delete timer_getoverrun timer_gettime timer_settime timerfd_create timerfd_gettime timerfd_settime times
  umask uname unlink unlinkat wait4 waitid write writev)";

// Landlock does not guard a file's mode, owner or times. Leaving the session would hide a process.
constexpr std::string_view refused_calls = R"(
  chown fchownat lchown utime utimes futimesat symlink symlinkat mknod mknodat
  socket connect bind ptrace setsid setpgid)";

// Arguments of type int: the upper half of the register is not part of them.
scmp_arg_cmp is(unsigned argument, std::uint32_t value, std::uint32_t mask = ~0U) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise)
      : otherwise_(otherwise), context_(::seccomp_init(otherwise), ::seccomp_release) {
    if (!context_) fail("cannot prepare the system call filter");
    constexpr std::uint32_t binary_search = 2;
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, binary_search);
  }

  void add(std::uint32_t action, std::string_view calls, const std::vector<scmp_arg_cmp>& conditions = {}) {
    if (action == otherwise_) return;
    for (const std::string& name : words_of(calls)) {
      const int number = ::seccomp_syscall_resolve_name(name.c_str());
      if (number < 0) continue;  // not on this processor
      const int status = ::seccomp_rule_add_array(
          context_.get(), action, number, static_cast<unsigned>(conditions.size()), conditions.data());
      if (status != 0) fail_system("prepare the filter for " + name, -status);
    }
  }

  void allow_each(std::string_view calls, unsigned argument, std::initializer_list<std::uint32_t> values) {
    for (const std::uint32_t value : values) add(SCMP_ACT_ALLOW, calls, {is(argument, value)});
  }

  [[nodiscard]] std::string program() const {
    const Fd memory(::memfd_create("filter", MFD_CLOEXEC));
    if (!memory || ::seccomp_export_bpf(context_.get(), memory.get()) != 0)
      fail_system("prepare the system call filter");
    std::string bytes(static_cast<std::size_t>(::lseek(memory.get(), 0, SEEK_END)), '\0');
    if (::pread(memory.get(), bytes.data(), bytes.size(), 0) < 0)
      fail_system("prepare the system call filter");
    return bytes;
  }

 private:
  std::uint32_t otherwise_;
  std::unique_ptr<void, void (*)(void*)> context_;
};

void watch_input_and_processes(Filter& filter, bool listening) {
  const std::uint32_t watched = listening ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW;
  filter.add(watched, "read readv", {{0, SCMP_CMP_EQ, STDIN_FILENO, 0}});
  filter.add(SCMP_ACT_ALLOW, "read readv", {{0, SCMP_CMP_NE, STDIN_FILENO, 0}});
  filter.add(watched, "getrandom", {is(1, size_of_mallocs_key)});
  filter.add(SCMP_ACT_ALLOW, "getrandom", {{1, SCMP_CMP_NE, size_of_mallocs_key, 0}});
  // A program that is refused this much at once would otherwise seem to have crashed for no reason.
  constexpr scmp_datum_t huge = 1U << 30U;
  filter.add(watched, "mmap", {{1, SCMP_CMP_GE, huge, 0}});
  filter.add(SCMP_ACT_ALLOW, "mmap", {{1, SCMP_CMP_LT, huge, 0}});
  filter.add(watched, "fork vfork alarm setitimer timer_create");
  filter.add(watched, "clone", {is(0, 0, CLONE_NEWUSER | CLONE_PARENT)});
  // Its flags are out of a filter's sight. The C library falls back to clone.
  filter.add(SCMP_ACT_ERRNO(ENOSYS), "clone3");
}

void allow_opening(Filter& filter, const Kernel& kernel, Fence fence) {
  // A new name for another user's file would not be swept away.
  filter.add(fence == Fence::spare_users ? SCMP_ACT_ERRNO(EPERM) : SCMP_ACT_ALLOW, "link linkat");
  if (fence != Fence::landlock || kernel.landlock_version >= landlock::version_with_truncate) {
    filter.add(SCMP_ACT_ALLOW, "open openat truncate");
    return;
  }
  // Older Landlock lets a file that may only be read be truncated, by name or by O_RDONLY | O_TRUNC.
  for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
    filter.add(SCMP_ACT_ALLOW, call, {is(flags, 0, O_TRUNC)});
    filter.add(SCMP_ACT_ALLOW, call, {is(flags, O_WRONLY, O_ACCMODE)});
    filter.add(SCMP_ACT_ALLOW, call, {is(flags, O_RDWR, O_ACCMODE)});
  }
}

// Copying a file ends with setting the copy's mode and times, and a linker sets the mode of its output. Both
// give up if told that they cannot. So on an open file these succeed and do nothing; the shim does the same
// for names within the scratch folder.
void pretend_to_set_attributes(Filter& filter, Role role) {
  filter.add(SCMP_ACT_ERRNO(0), "fchmod fchown");
  // make asks for the ids that it has already, as it starts each command.
  filter.add(SCMP_ACT_ERRNO(0), "setresuid setresgid");
  filter.add(SCMP_ACT_ERRNO(0), "utimensat", {{1, SCMP_CMP_EQ, 0, 0}});
  filter.add(SCMP_ACT_ERRNO(EPERM), "utimensat", {{1, SCMP_CMP_NE, 0, 0}});
  filter.add(SCMP_ACT_ERRNO(role == Role::compiler ? 0 : EPERM), "chmod fchmodat");
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP),
             "fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr "
             "fsetxattr removexattr lremovexattr fremovexattr");
}

void allow_signals(Filter& filter, const Kernel& kernel, Role role) {
  // Landlock would let a run signal its server, and this filter cannot know each run's id.
  if (role == Role::server) {
    filter.add(SCMP_ACT_NOTIFY, "kill tgkill tkill rt_sigqueueinfo");
    filter.add(SCMP_ACT_ALLOW, "prctl", {is(0, PR_SET_PDEATHSIG), is(1, SIGKILL)});
    return;
  }
  if (kernel.landlock_version >= landlock::version_with_scopes) {
    filter.add(SCMP_ACT_ALLOW, "kill tgkill tkill rt_sigqueueinfo");
    return;
  }
  if (kernel.listener) {
    filter.add(SCMP_ACT_NOTIFY, "kill");
  } else {
    filter.allow_each("kill", 0, {0, protocol::own_pid, protocol::own_group});
  }
  filter.allow_each("tgkill tkill", 0, {protocol::own_pid});
}

void allow_safe_forms(Filter& filter) {
  filter.allow_each("ioctl", 1,
                    {TCGETS, TCSETS, TCSETSW, TCSETSF, TCFLSH, TCSBRK, TIOCGWINSZ, TIOCGPGRP, FIONREAD,
                     FIONBIO, FIOCLEX, FIONCLEX});
  // TCGETS2, TCSETS2, TCSETSW2 and TCSETSF2, which glibc uses from 2.42. Their header clashes with its own.
  filter.allow_each("ioctl", 1, {0x802C542A, 0x402C542B, 0x402C542C, 0x402C542D});
  filter.allow_each(
      "fcntl", 1, {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW});
  filter.allow_each(
      "prctl", 0,
      {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_NO_NEW_PRIVS, PR_SET_SECCOMP, PR_CAPBSET_READ});
  filter.allow_each("prlimit64", 0, {0});
  // A datagram socket, even one of a pair, could send to any address.
  constexpr std::uint32_t socket_type_bits = 0xF;
  filter.add(SCMP_ACT_ALLOW, "socketpair", {is(0, AF_UNIX), is(1, SOCK_STREAM, socket_type_bits)});
}

}  // namespace

std::string make_call_filter(const Kernel& kernel, Fence fence, Role role, bool confined) {
  if (!kernel.seccomp) return {};
  Filter filter(confined ? SCMP_ACT_ERRNO(ENOSYS) : SCMP_ACT_ALLOW);
  watch_input_and_processes(filter, kernel.listener);
  if (confined) {
    filter.add(SCMP_ACT_ALLOW, harmless_calls);
    filter.add(SCMP_ACT_ERRNO(EPERM), refused_calls);
    pretend_to_set_attributes(filter, role);
    allow_opening(filter, kernel, fence);
    allow_signals(filter, kernel, role);
    allow_safe_forms(filter);
  }
  return filter.program();
}

}  // namespace grader
