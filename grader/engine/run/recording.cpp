#include "run/recording.hpp"

#include <cstdint>
#include <utility>

namespace grader {

Recording::Recording(const RunRequest& request)
    : request_(request),
      player_(request.player),
      checkpoint_(request.is_hopeless ? request.enough_output : SIZE_MAX) {}

void Recording::pass_checkpoints() {
  for (; transcript.output.size() > next_checkpoint(); checkpoint_ = 2 * next_checkpoint() + 1) {
    const bool is_the_limit = next_checkpoint() == request_.conditions.limits.output;
    if (!is_the_limit && !request_.is_hopeless({.output = transcript.output.substr(0, next_checkpoint()),
                                                .typed = transcript.typed,
                                                .end_of_input_at = transcript.end_of_input_at}))
      continue;
    transcript.output.resize(next_checkpoint());
    // It outranks an earlier reason, since the output was there before that was seen.
    stopped_ = is_the_limit ? Stopped::output : Stopped::diverged;
    return;
  }
}

void Recording::shorten_errors() {
  std::string& errors = transcript.errors;
  if (errors.size() > errors_kept) errors.erase(errors_kept / 3 * 2, errors.size() - errors_kept);
}

std::optional<Keystrokes> Recording::next_line(bool seen_waiting) {
  const std::size_t count = transcript.typed.size();
  auto line = is_players_turn() ? player_(transcript) : std::nullopt;
  if (!input_ended_ && count < request_.input.size()) line = request_.input[count];
  if (line) {
    transcript.typed.push_back({transcript.output.size(), *line, seen_waiting});
    return Keystrokes{std::move(*line), !request_.ends_open || count + 1 != request_.input.size()};
  }
  if (request_.leaves_it_waiting) {
    transcript.left_waiting = seen_waiting || player_;
    if (transcript.left_waiting) stop(Stopped::diverged);
  } else {
    input_ended_ = true;
    if (seen_waiting && !request_.pour && !transcript.met_end_of_input())
      transcript.end_of_input_at = transcript.output.size();
  }
  return std::nullopt;
}

Keystrokes Recording::pour() {
  input_ended_ = true;
  return {join(request_.input, "\n"), !request_.input.empty() && !request_.ends_open};
}

void Recording::check_patience(std::chrono::nanoseconds since_input, bool is_last_look) {
  constexpr std::chrono::milliseconds patience_after_failure(300);
  constexpr std::chrono::milliseconds patience_after_the_end(50);
  if (request_.is_complete && transcript.met_end_of_input() &&
      (is_last_look || since_input > patience_after_the_end) && !std::exchange(has_lingered_, true) &&
      request_.is_complete(transcript))
    stop(Stopped::diverged);
  if (request_.is_hopeless &&
      (is_last_look || (since_input > patience_after_failure && !output_last_judged_))) {
    output_last_judged_ = transcript.output.size();
    if (request_.is_hopeless(transcript)) stop(Stopped::diverged);
  } else if (output_last_judged_ &&
             transcript.output.size() > *output_last_judged_ + *output_last_judged_ / 8) {
    output_last_judged_.reset();
  }
}

std::optional<std::string> take_line(std::string_view output, std::size_t& taken) {
  for (std::size_t end = 0; (end = output.find('\n', taken)) != std::string_view::npos;) {
    const std::size_t start = std::exchange(taken, end + 1);
    if (const auto line = trim(output.substr(start, end - start)); !line.empty()) return std::string(line);
  }
  return std::nullopt;
}

}  // namespace grader
