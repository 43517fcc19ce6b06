#include "web/dialogue.hpp"

#include <cmath>

#include "report/browser_doubts.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/native/demangle.hpp"

namespace grader {
namespace {

// A program that takes this many times its limit here is over it natively too.
constexpr Milliseconds slowness = 4;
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

void Dialogue::measure(Milliseconds used, std::size_t memory) {
  const Limits& limits = request_.conditions.limits;
  used_ = used;
  memory_ = memory;
  if (memory > limits.memory) recording_.stop(Stopped::memory);
  if (used > slowness * limits.time) recording_.stop(Stopped::cpu_time);
}

void Dialogue::look(Milliseconds used, std::size_t memory) {
  measure(used, memory);
  if (is_stopped()) return;
  const Milliseconds since_input = used - used_at_last_line_;
  const bool is_out_of_patience = patience_.time && since_input > *patience_.time;
  recording_.check_patience(std::chrono::milliseconds(since_input), is_out_of_patience);
  if (is_stopped()) return;
  if (!is_out_of_patience && memory <= patience_.memory.value_or(SIZE_MAX)) return;
  doubt("cut", "");
  recording_.stop(is_out_of_patience ? Stopped::cpu_time : Stopped::memory);
}

void Dialogue::note_file_size(std::size_t size) {
  if (size > request_.conditions.limits.file_size) recording_.stop(Stopped::file_size);
}

void Dialogue::doubt(const std::string& kind, const std::string& detail) {
  Transcript& transcript = recording_.transcript;
  if (is_stopped() || transcript.files.contains(doubt_file) ||
      (request_.is_hopeless && request_.is_hopeless(transcript)))
    return;
  transcript.files[doubt_file] = kind == "function"
                                     ? doubt_about_a_run("absent", "the function " + demangled(detail))
                                     : doubt_about_a_run(kind, detail);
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

Transcript Dialogue::finish(const Ending& ending, FileSet files) {
  if (failure_) std::rethrow_exception(failure_);
  const Limits& limits = request_.conditions.limits;
  if (used_ > limits.time) doubt("slow", "");
  if (memory_ > limits.memory / 2) doubt("memory", "");
  Transcript& transcript = recording_.transcript;
  const auto stopped = recording_.stopped();
  transcript.ending = stopped ? *stopped : ending;
  transcript.files.merge(files);
  return std::move(transcript);
}

}  // namespace grader
