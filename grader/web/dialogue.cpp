#include "web/dialogue.hpp"

#include "toolchain/driver.hpp"
#include "toolchain/native/demangle.hpp"

namespace grader {
namespace {

// A browser is slower, and so may the student's machine be.
constexpr Milliseconds slowness = 2;

}  // namespace

Dialogue::Dialogue(const RunRequest& request, Patience patience)
    : request_(request), patience_(patience), checkpoints_(request) {}

void Dialogue::print(std::string_view bytes) {
  if (stopped_) return;
  transcript_.output += bytes;
  stopped_ = checkpoints_.apply(transcript_);
}

void Dialogue::complain(std::string_view bytes) {
  if (!stopped_) transcript_.errors += bytes;
  shorten_errors(transcript_.errors);
}

std::string Dialogue::read() {
  if (stopped_ || input_ended_) return "";
  used_at_last_line_ = used_;
  if (request_.pour) {
    input_ended_ = true;
    return join(request_.input, "\n") + (request_.input.empty() || request_.ends_open ? "" : "\n");
  }
  try {
    return next_line();
  } catch (...) {
    failure_ = std::current_exception();
    stop(Stopped::diverged);
    return "";
  }
}

std::string Dialogue::next_line() {
  const std::size_t count = transcript_.typed.size();
  const auto line = count < request_.input.size() ? request_.input[count]
                    : request_.player             ? request_.player(transcript_)
                                                  : std::nullopt;
  if (line) {
    transcript_.typed.push_back({transcript_.output.size(), *line});
    return *line + (request_.ends_open && count + 1 == request_.input.size() ? "" : "\n");
  }
  input_ended_ = true;
  transcript_.left_waiting = request_.leaves_it_waiting;
  if (transcript_.left_waiting) stop(Stopped::diverged);
  if (!transcript_.left_waiting) transcript_.end_of_input_at = transcript_.output.size();
  return "";
}

void Dialogue::look(Milliseconds used, std::size_t memory) {
  const Limits& limits = request_.conditions.limits;
  used_ = used;
  memory_ = memory;
  if (memory > limits.memory) stop(Stopped::memory);
  if (used > slowness * limits.time) stop(Stopped::cpu_time);
  if (stopped_) return;
  const Milliseconds since_input = used - used_at_last_line_;
  const bool is_out_of_patience = patience_.time && since_input > *patience_.time;
  if (request_.is_complete && transcript_.met_end_of_input() &&
      (since_input > patience_after_the_end || is_out_of_patience) && !std::exchange(has_lingered_, true) &&
      request_.is_complete(transcript_))
    return stop(Stopped::diverged);
  if (request_.is_hopeless &&
      (is_out_of_patience || (since_input > patience_after_failure && used > next_judgement_))) {
    next_judgement_ = used + patience_after_failure;
    if (request_.is_hopeless(transcript_)) return stop(Stopped::diverged);
  }
  was_cut_short_ = is_out_of_patience || memory > patience_.memory.value_or(SIZE_MAX);
  if (was_cut_short_) stop(is_out_of_patience ? Stopped::cpu_time : Stopped::memory);
}

void Dialogue::lack(const std::string& symbol) {
  transcript_.files[driver_report] = "unfit\n" + demangled(symbol) + "\n\n";
}

Transcript Dialogue::finish(const Ending& ending, FileSet files) && {
  if (failure_) std::rethrow_exception(failure_);
  transcript_.ending = stopped_ ? *stopped_ : ending;
  transcript_.files.merge(files);
  return std::move(transcript_);
}

void Dialogue::stop(Stopped reason) {
  if (!stopped_) stopped_ = reason;
}

}  // namespace grader
