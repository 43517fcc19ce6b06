#pragma once

#include <elf.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdint>
#include <thread>
#include <utility>

#include "run/processes.hpp"
#include "run/repetition.hpp"
#include "text/strings.hpp"

namespace grader {

#if defined(__x86_64__)
// A process that is stopped whenever it reaches one instruction, by a hardware breakpoint, which changes none
// of its memory.
class Tracee {
 public:
  Tracee(pid_t process, const Outside& outside) : process_(process), outside_(outside) {
    is_held_ = ::ptrace(PTRACE_SEIZE, process, 0L, static_cast<long>(PTRACE_O_TRACESYSGOOD)) == 0;
    if (is_held_) interrupt();
    cpu_deadline_ = cpu_time_of(process) + longest_watch;
  }
  Tracee(const Tracee&) = delete;
  Tracee& operator=(const Tracee&) = delete;

  ~Tracee() {
    if (is_held_ && is_running_) interrupt();
    // A breakpoint that was hit just then has yet to be reported, and would kill it.
    while (is_held_ && set_debug_register(control, 0) && has_pending_trap()) {
      ::ptrace(PTRACE_CONT, process_, 0L, std::exchange(signal_, 0));
      await_stop(0);
    }
    // It is dying if this fails, and its parent hears of that only after us.
    while (is_held_ && ::ptrace(PTRACE_DETACH, process_, 0L, signal_) != 0) await_stop(0);
  }

  bool break_here() {
    if (!is_held_ || signal_ != 0) return false;
    const user_regs_struct now = registers();
    const bool is_in_a_call = static_cast<long>(now.orig_rax) >= 0;
    return (!is_in_a_call || is_harmless(now)) && set_debug_register(0, now.rip) &&
           set_debug_register(control, 1);
  }

  // False if it does anything on the way that might go otherwise another time.
  bool come_round() {
    for (bool is_inside_call = false; go_on();) {
      if (stop_ == SIGTRAP) return !is_inside_call;
      const user_regs_struct now = registers();
      if (stop_ != system_call || !is_harmless(now)) return false;
      is_inside_call = !is_inside_call;
      if (!is_inside_call && now.rax != (now.orig_rax == SYS_write ? now.rdx : 0)) return false;
      if (!is_inside_call) written_ += now.rax;
    }
    return false;
  }

  // Runs one instruction, which must not be a system call.
  bool step() {
    if (!is_held_ || signal_ != 0 || ::ptrace(PTRACE_SINGLESTEP, process_, 0L, 0L) != 0) return false;
    is_running_ = true;
    await_stop(0);
    return is_held_ && stop_ == SIGTRAP;
  }

  // Through code that makes no system call.
  bool run_to(std::uint64_t address) {
    if (!set_debug_register(0, address) || !set_debug_register(control, 1) ||
        ::ptrace(PTRACE_CONT, process_, 0L, 0L) != 0)
      return false;
    is_running_ = true;
    await_stop(0);
    return is_held_ && stop_ == SIGTRAP && stop_breaking();
  }

  [[nodiscard]] bool stop_breaking() const { return is_held_ && set_debug_register(control, 0); }

  // Less, where its memory ends.
  [[nodiscard]] std::string bytes_at(std::uint64_t address, std::size_t size) const {
    std::string bytes(size, '\0');
    const iovec copy{bytes.data(), size};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an address in another process
    const iovec original{reinterpret_cast<void*>(address), size};
    bytes.resize(static_cast<std::size_t>(
        std::max<ssize_t>(0, ::process_vm_readv(process_, &copy, 1, &original, 1, 0))));
    return bytes;
  }

  [[nodiscard]] user_regs_struct registers() const {
    user_regs_struct now{};
    ::ptrace(PTRACE_GETREGS, process_, 0L, &now);
    return now;
  }

  [[nodiscard]] user_fpregs_struct float_registers() const {
    user_fpregs_struct now{};
    ::ptrace(PTRACE_GETFPREGS, process_, 0L, &now);
    return now;
  }

  [[nodiscard]] bool is_between_calls() const {
    return is_held_ && static_cast<long>(registers().orig_rax) < 0;
  }
  [[nodiscard]] std::size_t written() const { return written_; }

  [[nodiscard]] std::string all_registers() const {
    const user_regs_struct general = registers();
    std::string bytes(16 * kilobyte, '\0');
    iovec vector_registers{bytes.data(), bytes.size()};
    if (::ptrace(PTRACE_GETREGSET, process_, static_cast<long>(NT_X86_XSTATE), &vector_registers) != 0)
      return {};
    bytes.resize(vector_registers.iov_len);
    return bytes.append(reinterpret_cast<const char*>(&general), sizeof general);
  }

  // Empty if there is too much.
  [[nodiscard]] std::string memory() const {
    std::vector<iovec> regions;
    std::size_t size = 0;
    for (const auto& [start, end, is_writable, name] : regions_of(process_)) {
      if (!is_writable) continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr): an address in another process
      regions.push_back({reinterpret_cast<void*>(start), end - start});
      size += end - start;
    }
    std::string bytes(size > most_memory ? 0 : size, '\0');
    const iovec copy{bytes.data(), bytes.size()};
    if (::process_vm_readv(process_, &copy, 1, regions.data(), regions.size(), 0) !=
        static_cast<ssize_t>(size))
      bytes.clear();
    return bytes;
  }

 private:
  static constexpr std::size_t most_memory = 32 * megabyte;
  // Of the program's CPU time, and then of real time, for one that is not being run.
  static constexpr std::chrono::milliseconds longest_watch{8};
  static constexpr std::chrono::milliseconds longest_wait{500};
  static constexpr int control = 7;
  static constexpr int system_call = SIGTRAP | 0x80;

  [[nodiscard]] bool is_harmless(const user_regs_struct& call) const {
    return (call.orig_rax == SYS_write && call.rdi == STDOUT_FILENO) ||
           (call.orig_rax == SYS_read && call.rdi == STDIN_FILENO && outside_.input_has_ended);
  }

  [[nodiscard]] bool set_debug_register(std::size_t index, unsigned long value) const {
    return ::ptrace(PTRACE_POKEUSER, process_, offsetof(user, u_debugreg) + index * sizeof value, value) == 0;
  }

  static bool is_ours(const siginfo_t& signal) {
    constexpr int hardware_breakpoint = 4;
    return signal.si_signo == SIGTRAP &&
           (signal.si_code == hardware_breakpoint || signal.si_code == TRAP_TRACE);
  }

  [[nodiscard]] bool has_pending_trap() const {
    constexpr int most_pending = 8;
    std::array<siginfo_t, most_pending> pending{};
    const __ptrace_peeksiginfo_args first{.nr = most_pending};
    return ::ptrace(PTRACE_PEEKSIGINFO, process_, &first, pending.data()) > 0 &&
           std::ranges::any_of(pending, is_ours);
  }

  void interrupt() {
    ::ptrace(PTRACE_INTERRUPT, process_, 0L, 0L);
    await_stop(0);
    const user_regs_struct now = registers();
    const bool is_partial = static_cast<long>(now.rax) > 0 && now.rax < now.rdx;
    if (now.orig_rax == SYS_write && is_partial) outside_.on_spoiling();
  }

  // False while it is still running. A signal that is not ours is kept, to be handed on.
  bool await_stop(int flags) {
    int status = 0;
    pid_t changed = 0;
    do {
      changed = ::waitpid(process_, &status, __WALL | flags);
    } while (changed < 0 && errno == EINTR);
    if (changed == 0) return false;
    is_running_ = false;
    is_held_ = changed > 0 && WIFSTOPPED(status);
    stop_ = is_held_ ? status >> 8 : 0;
    siginfo_t signal{};
    if (stop_ > 0 && stop_ < NSIG && ::ptrace(PTRACE_GETSIGINFO, process_, 0L, &signal) == 0 &&
        !is_ours(signal))
      signal_ = std::exchange(stop_, 0);
    return true;
  }

  [[nodiscard]] bool is_overdue() const {
    return cpu_time_of(process_) > cpu_deadline_ || std::chrono::steady_clock::now() > deadline_;
  }

  bool go_on() {
    if (is_overdue() || ::ptrace(PTRACE_SYSCALL, process_, 0L, 0L) != 0) return false;
    is_running_ = true;
    while (!await_stop(WNOHANG)) {
      if (!outside_.attend() || is_overdue()) return false;
      std::this_thread::sleep_for(std::chrono::microseconds(1));
    }
    return is_held_;
  }

  pid_t process_;
  const Outside& outside_;
  std::chrono::nanoseconds cpu_deadline_{};
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + longest_wait;
  bool is_held_ = false;
  bool is_running_ = false;
  int stop_ = 0;
  long signal_ = 0;
  std::size_t written_ = 0;
};

#endif

}  // namespace grader
