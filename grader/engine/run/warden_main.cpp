// The warden: a small single-threaded process that starts programs for the grader, one at a time, and sees
// that nothing of them is left afterwards. It lives in a session of its own, so it can still clean up when
// the grader is interrupted or killed.

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <linux/securebits.h>
#include <poll.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <span>
#include <vector>

#include "os/fd.hpp"
#include "os/remove_tree.hpp"
#include "run/enter_view.hpp"
#include "run/landlock_abi.hpp"
#include "run/load_filter.hpp"
#include "run/processes.hpp"
#include "run/protocol.hpp"

namespace grader {
namespace {

using protocol::News;
using protocol::Order;

constexpr int grader_socket = protocol::socket_in_warden;

struct Job {
  protocol::Launch launch;
  protocol::Descriptors descriptors;
  std::span<sock_filter> filter;
  const char* executable = nullptr;
  std::vector<char*> view;
  std::vector<char*> arguments;
  std::vector<char*> environment;
  protocol::Report outcome;  // set by the child, which shares our memory until it calls exec
};

void report(const protocol::Report& news, const protocol::Descriptors& descriptors = {}) {
  protocol::send(grader_socket, &news, sizeof news, descriptors);
}

Job unpack(std::span<char> message, const protocol::Descriptors& descriptors) {
  Job job;
  std::memcpy(&job.launch, message.data(), sizeof job.launch);
  job.descriptors = descriptors;
  char* next = message.data() + sizeof job.launch;
  job.filter = {reinterpret_cast<sock_filter*>(next), job.launch.filter_steps};
  next += job.filter.size_bytes();
  job.executable = next;
  for (next += std::strlen(next) + 1; next < message.data() + message.size(); next += std::strlen(next) + 1) {
    (job.view.size() < job.launch.view_steps            ? job.view
     : job.arguments.size() < job.launch.argument_count ? job.arguments
                                                        : job.environment)
        .push_back(next);
  }
  job.arguments.push_back(nullptr);
  job.environment.push_back(nullptr);
  return job;
}

bool limit(__rlimit_resource resource, rlim_t wanted) {
  rlimit now{};
  ::getrlimit(resource, &now);
  now.rlim_cur = now.rlim_max = std::min(wanted, now.rlim_max);
  return ::setrlimit(resource, &now) == 0;
}

bool apply_limits(const protocol::Launch& launch) {
  return limit(RLIMIT_CPU, launch.cpu_seconds) && limit(RLIMIT_DATA, launch.data_bytes) &&
         limit(RLIMIT_FSIZE, launch.file_bytes) && limit(RLIMIT_NPROC, launch.processes) &&
         limit(RLIMIT_AS, RLIM_INFINITY) && limit(RLIMIT_STACK, protocol::stack_bytes) &&
         limit(RLIMIT_NOFILE, protocol::open_files) && limit(RLIMIT_CORE, 0);
}

bool change_user(const protocol::Launch& launch) {
  return launch.change_user == 0 || ::getuid() == launch.user ||
         (::syscall(SYS_setgroups, launch.more_group_count, launch.more_groups.data()) == 0 &&
          ::syscall(SYS_setgid, launch.group) == 0 && ::syscall(SYS_setuid, launch.user) == 0);
}

bool drop_privileges() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  return ::syscall(SYS_capset, &header, none.data()) == 0 && ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

bool confine_files(const Job& job) {
  const int ruleset = job.descriptors.values[3];
  if (ruleset < 0) return true;
  if (job.launch.own_proc != 0) {
    const Fd own(::open("/proc/self", O_PATH | O_CLOEXEC));
    landlock::allow(ruleset, own.get(), landlock::read_file | landlock::read_folder);
    // So that /dev/stdin and /dev/stdout open when they are terminals. Pipes need no rule.
    for (const int stream : {0, 1})
      landlock::allow(ruleset, stream, landlock::read_file | landlock::write_file);
  }
  return landlock::enforce(ruleset);
}

bool confine_calls(const Job& job) {
  if (job.filter.empty()) return true;
  const auto pid = static_cast<std::uint32_t>(::getpid());
  for (sock_filter& step : job.filter) {
    if (step.k == protocol::own_pid) step.k = pid;
    if (step.k == protocol::own_group) step.k = -pid;
  }
  const sock_fprog filter{static_cast<unsigned short>(job.filter.size()), job.filter.data()};
  const long listener = load_filter(filter, job.launch.listen != 0 ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
  if (listener >= 0 && job.launch.listen != 0) report({News::listening}, {{static_cast<int>(listener)}, 1});
  return listener >= 0;
}

int become_program(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  sigset_t none;
  sigemptyset(&none);
  const auto& streams = job.descriptors.values;
  const bool ready =
      ::setsid() >= 0 && ::dup2(streams[0], 0) == 0 && ::dup2(streams[1], 1) == 1 &&
      ::dup2(streams[2], 2) == 2 && change_user(job.launch) && (job.view.empty() || enter_view(job.view)) &&
      drop_privileges() && ::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && confine_files(job) &&
      apply_limits(job.launch) && confine_calls(job) && ::sigprocmask(SIG_SETMASK, &none, nullptr) == 0;
  if (ready) ::execve(job.executable, job.arguments.data(), job.environment.data());
  job.outcome = {ready ? News::exec_failed : News::setup_failed, errno};
  ::_exit(127);
}

// Orphans become our children, so having no child means that nothing is left.
protocol::Report kill_and_reap(pid_t program) {
  // Kill before reaping: once reaped, this id may be given to an unrelated process.
  ::kill(-program, SIGKILL);
  ::kill(program, SIGKILL);
  protocol::Report ending;
  for (pid_t awaited = program;;) {
    int status = 0;
    rusage usage{};
    const pid_t reaped = ::wait4(awaited, &status, __WALL | (awaited == program ? 0 : WNOHANG), &usage);
    if (reaped < 0) return ending;
    awaited = -1;
    if (reaped == program) ending.value = status;
    ending.cpu_microseconds += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000 +
                               usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    ending.peak_kilobytes = std::max<std::int64_t>(ending.peak_kilobytes, usage.ru_maxrss);
    if (reaped != 0) continue;
    for (const pid_t process : all_processes()) {
      const auto found = status_of(process);
      if (!found || found->parent != ::getpid()) continue;
      ::kill(-process, SIGKILL);
      ::kill(process, SIGKILL);
    }
    ::sched_yield();
  }
}

// Returns when the program ends, the grader has something to say, or we are told to terminate.
bool wait_for(pid_t program, int signals) {
  for (;;) {
    std::array<pollfd, 2> watched{{{grader_socket, POLLIN, 0}, {signals, POLLIN, 0}}};
    ::poll(watched.data(), watched.size(), -1);
    if (watched[0].revents != 0) return true;
    signalfd_siginfo signal{};
    if (::read(signals, &signal, sizeof signal) > 0 && signal.ssi_signo != SIGCHLD) return false;
    siginfo_t child{};
    if (program > 0) ::waitid(P_PID, static_cast<id_t>(program), &child, WEXITED | WNOHANG | WNOWAIT);
    if (child.si_pid != 0) return true;
  }
}

bool run(Job job, int signals) {
  alignas(16) static std::array<char, 1UL << 16U> stack;
  job.outcome = {News::started};
  // Only a process that its user may trace can enter a view, and the child shares our memory. So we cannot
  // stay root.
  const bool may_start = job.view.empty() || (change_user(job.launch) && ::prctl(PR_SET_DUMPABLE, 1) == 0);
  const pid_t program =
      may_start ? ::clone(become_program, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | SIGCHLD, &job)
                : -1;
  if (program < 0) job.outcome = {News::setup_failed, errno};
  for (const int descriptor : job.descriptors.values) ::close(descriptor);
  if (job.outcome.news != News::started) {
    if (program > 0) ::waitpid(program, nullptr, 0);
    report(job.outcome);
    return true;
  }
  report({News::started, program});
  const bool carry_on = wait_for(program, signals);
  const protocol::Report ending = kill_and_reap(program);
  if (carry_on) report(ending);
  return carry_on;
}

Fd take_over_signals() {
  for (int signal = 1; signal < NSIG; ++signal) ::signal(signal, SIG_DFL);
  sigset_t handled;
  sigemptyset(&handled);
  for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&handled, signal);
  ::sigprocmask(SIG_SETMASK, &handled, nullptr);
  return Fd(::signalfd(-1, &handled, SFD_CLOEXEC | SFD_NONBLOCK));
}

// False when the grader went away without saying so.
bool serve() {
  const Fd signals = take_over_signals();
  alignas(protocol::Launch) static std::array<char, protocol::longest_message> message;
  while (wait_for(0, signals.get())) {
    protocol::Descriptors descriptors;
    const ssize_t size = protocol::receive(grader_socket, message.data(), message.size(), descriptors);
    if (size <= 0) break;
    Order order{};
    std::memcpy(&order, message.data(), sizeof order);
    if (order == Order::quit) return true;
    if (order != Order::launch) continue;
    if (!run(unpack({message.data(), static_cast<std::size_t>(size)}, descriptors), signals.get())) break;
  }
  return false;
}

}  // namespace
}  // namespace grader

// Arguments: the grader's temporary folder, and the scratch folder inside it.
int main(int argc, char** argv) {
  if (argc != 3 || ::chdir(argv[2]) != 0 || ::fcntl(grader::grader_socket, F_SETFD, FD_CLOEXEC) != 0)
    return 2;
  ::setsid();
  ::umask(022);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::personality(ADDR_NO_RANDOMIZE);
  // Otherwise root's exec counts as a gain of privilege, which turns address randomisation back on.
  ::prctl(PR_SET_SECUREBITS, SECBIT_NOROOT | SECBIT_NOROOT_LOCKED);
  if (grader::serve()) return 0;
  // Other wardens may be removing the same files.
  for (int attempt = 0; attempt < 5 && !grader::remove_tree(argv[1]); ++attempt) ::usleep(20'000);
  return 1;
}
