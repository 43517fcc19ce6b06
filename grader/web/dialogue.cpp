#include "web/dialogue.hpp"

#include <cmath>

#include "toolchain/driver.hpp"
#include "toolchain/native/demangle.hpp"

namespace grader {
namespace {

// A browser is slower, and so may the student's machine be.
constexpr Milliseconds slowness = 2;
constexpr double millisecond = 1e6;

}  // namespace

Dialogue::Dialogue(const RunRequest& request, Patience patience)
    : request_(request), patience_(patience), recording_(request) {}

void Dialogue::print(std::string_view bytes) {
  if (is_stopped()) return;
  recording_.transcript.output += bytes;
  recording_.pass_checkpoints();
}

void Dialogue::complain(std::string_view bytes) {
  if (!is_stopped()) recording_.transcript.errors += bytes;
  recording_.shorten_errors();
}

std::string Dialogue::read() {
  if (is_stopped() || recording_.has_input_ended()) return "";
  used_at_last_line_ = used_;
  try {
    if (const auto keys = request_.pour ? recording_.pour() : recording_.next_line(true))
      return keys->text + (keys->ends_line ? "\n" : "");
  } catch (...) {
    failure_ = std::current_exception();
    recording_.stop(Stopped::diverged);
  }
  return "";
}

void Dialogue::look(Milliseconds used, std::size_t memory) {
  const Limits& limits = request_.conditions.limits;
  used_ = used;
  memory_ = memory;
  if (memory > limits.memory) recording_.stop(Stopped::memory);
  if (used > slowness * limits.time) recording_.stop(Stopped::cpu_time);
  if (is_stopped()) return;
  const Milliseconds since_input = used - used_at_last_line_;
  const bool is_out_of_patience = patience_.time && since_input > *patience_.time;
  recording_.check_patience(std::chrono::milliseconds(since_input), is_out_of_patience);
  if (is_stopped()) return;
  was_cut_short_ = is_out_of_patience || memory > patience_.memory.value_or(SIZE_MAX);
  if (was_cut_short_) recording_.stop(is_out_of_patience ? Stopped::cpu_time : Stopped::memory);
}

double Dialogue::time_of_day() {
  return 1000 * static_cast<double>(request_.conditions.clock.value_or(default_clock)) +
         static_cast<double>(tick(&clock_) + pauses_since_first_look(&clock_, paused_)) / millisecond;
}

double Dialogue::time_since_start() { return static_cast<double>(tick(&clock_) + paused_) / millisecond; }

bool Dialogue::pause(double length) {
  // Python may ask for an infinite one.
  const std::int64_t nanoseconds = std::llround(std::fmin(length * millisecond, 1e18));
  if (!can_skip(nanoseconds, paused_, LONGEST_SKIPPED_SECONDS)) return false;
  paused_ += nanoseconds;
  return true;
}

void Dialogue::lack(const std::string& symbol) {
  recording_.transcript.files[driver_report] = "unfit\n" + demangled(symbol) + "\n\n";
}

Transcript Dialogue::finish(const Ending& ending, FileSet files) && {
  if (failure_) std::rethrow_exception(failure_);
  Transcript& transcript = recording_.transcript;
  const auto stopped = recording_.stopped();
  transcript.ending = stopped ? *stopped : ending;
  transcript.files.merge(files);
  return std::move(transcript);
}

}  // namespace grader
