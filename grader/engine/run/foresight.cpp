// The part of a conversation that plays out a loop which is proved endless, in place of waiting for its
// limit.

#include <poll.h>

#include <csignal>

#include "run/conversation.hpp"
#include "run/processes.hpp"
#include "run/repetition.hpp"

namespace grader {

Foresight foresight_for(const Program& program) {
  if (!program.is_self_contained) return Foresight::none;
  return program.takes_a_nudge ? Foresight::with_a_nudge : Foresight::by_watching;
}

std::optional<std::size_t> Conversation::find_endless_loop(bool is_silent) {
  // A program may lower its own limit, which then acts as a timer.
  rlimit cpu{};
  if (!foresees_ || stopped() || ::prlimit(launched_.pid, RLIMIT_CPU, nullptr, &cpu) != 0 ||
      std::chrono::seconds(cpu.rlim_cur) <= cpu_limit())
    return std::nullopt;
  const auto attend = [&]() -> std::optional<std::size_t> {
    pollfd call{launched_.listener.get(), POLLIN, 0};
    if (::poll(&call, 1, 0) > 0 && (call.revents & POLLIN) != 0) answer_listener();
    read_output();
    return stopped() ? std::nullopt : std::optional(transcript_.output.size());
  };
  const auto before = cpu_time_of(launched_.pid);
  const Outside outside{attend, console_.keyboard.is_closed(), [&] { was_spoiled_ = true; }};
  auto period = find_repetition(launched_.pid, outside);
  // It is often stopped in a library's code that cannot be followed.
  for (int tries = is_silent && !nudges_ ? 3 : 0; tries > 0 && !period && !was_spoiled_; --tries) {
    if (only_counts(launched_.pid, outside)) period = 0;
  }
  if (is_silent && nudges_ && !period && request_.can_be_repeated() &&
      signal_between_calls(launched_.pid, SIGURG, outside)) {
    constexpr std::chrono::milliseconds cost_of_a_nudge(10);
    was_nudged_ = true;
    cost_of_proofs_ += cost_of_a_nudge;
  }
  foresees_ = foresees_ && !was_spoiled_;
  cost_of_proofs_ += std::max(cpu_time_of(launched_.pid) - before, {});
  return was_spoiled_ ? std::nullopt : period;
}

void Conversation::foresee_silence(const Activity& activity) {
  cpu_at_next_proof_ = 2 * activity.cpu;
  if (find_endless_loop(true) != 0U) return;
  // It may have printed just before it was proved to print no more.
  read_output();
  pass_the_time(activity);
}

// It goes by in steps, so that whichever limit would have come first does.
void Conversation::pass_the_time(Activity activity) {
  while (!stopped()) {
    activity.cpu += std::max(std::chrono::milliseconds(10), activity.cpu / 16);
    check_limits(activity);
    recording_.check_patience(activity.cpu + asleep_ - used_at_last_line_);
  }
}

// Only where the output limit would surely have come first, and no wait for the end would have been cut
// short.
void Conversation::foresee_flood() {
  const std::size_t size = transcript_.output.size();
  output_at_next_proof_ = 3 * size;
  if (!foresees_ || stopped() || (request_.is_complete && request_.is_complete(transcript_))) return;
  const auto whole_flood = (cpu_time_of(launched_.pid) - cost_of_proofs_) * (limits_.output / size + 1);
  if (2 * whole_flood + asleep_ > std::chrono::milliseconds(std::min(limits_.time, limits_.wall_time())))
    return;
  const std::size_t period = find_endless_loop(false).value_or(0);
  if (period == 0) return;
  parent_.stop();
  refrain_ = transcript_.output.substr(transcript_.output.size() - period);
  while (refrain_.size() < 4 * kilobyte) refrain_ += refrain_;
  transcript_.output.reserve(limits_.output + refrain_.size());
  read_output();
}

}  // namespace grader
