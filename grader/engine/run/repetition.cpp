#include "run/repetition.hpp"

#include "run/tracee.hpp"

namespace grader {

#if defined(__x86_64__)
std::optional<std::size_t> find_repetition(pid_t process, const Outside& outside) {
  constexpr int most_visits = 150;
  constexpr int most_comparisons = 4;
  Tracee tracee(process, outside);
  if (!tracee.break_here() || !tracee.come_round()) return std::nullopt;
  const std::string registers = tracee.all_registers();
  int visits = 0;
  const auto comes_back = [&] {
    while (!registers.empty() && ++visits < most_visits && tracee.come_round()) {
      if (tracee.all_registers() == registers) return true;
    }
    return false;
  };
  // Memory is slow to copy, so that waits until the registers have come back once.
  if (!comes_back()) return std::nullopt;
  const std::string memory = tracee.memory();
  const std::size_t written = tracee.written();
  const auto printed = outside.attend();
  for (int i = 0; printed && !memory.empty() && i < most_comparisons && comes_back(); ++i) {
    if (tracee.memory() != memory) continue;
    // Its stdout may be a file by now.
    const std::size_t period = tracee.written() - written;
    return outside.attend() == *printed + period ? std::optional(period) : std::nullopt;
  }
  return std::nullopt;
}

bool signal_between_calls(pid_t process, int signal, const Outside& outside) {
  const Tracee tracee(process, outside);
  return tracee.is_between_calls() && ::kill(process, signal) == 0;
}
#else
bool signal_between_calls(pid_t /*process*/, int /*signal*/, const Outside& /*outside*/) { return false; }

std::optional<std::size_t> find_repetition(pid_t /*process*/, const Outside& /*outside*/) {
  return std::nullopt;
}
#endif

}  // namespace grader
