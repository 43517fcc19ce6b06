#pragma once

#include <chrono>

#include "run/program.hpp"

namespace grader {

struct Keystrokes {
  std::string text;
  bool ends_line = true;
};

// What every launcher decides alike during a run, so that all give the same transcript: what to type, and
// when to give up. It touches no process and reads no clock.
class Recording {
 public:
  static constexpr std::size_t errors_kept = 96 * kilobyte;

  explicit Recording(const RunRequest& request);

  // Output is judged and cut at fixed sizes, never at whatever had arrived.
  [[nodiscard]] std::size_t next_checkpoint() const {
    return std::min(checkpoint_, request_.conditions.limits.output);
  }
  // If the output has passed one at which the run must stop, cuts it there and stops.
  void pass_checkpoints();
  // The end is kept as well as the start, since that is where a runtime says why the program died.
  void shorten_errors();

  // Nothing if there is no line left. Then the input has ended, unless the request leaves the program
  // waiting.
  std::optional<Keystrokes> next_line(bool seen_waiting);
  // The whole input, which then has ended.
  Keystrokes pour();
  [[nodiscard]] bool has_input_ended() const { return input_ended_; }
  [[nodiscard]] bool is_players_turn() const {
    return !input_ended_ && player_ && transcript.typed.size() >= request_.input.size();
  }

  // Stops a program that is slow to go on, if its verdict is settled. The last look judges at once.
  void check_patience(std::chrono::nanoseconds since_input, bool is_last_look = false);

  void stop(Stopped reason) { stopped_ = stopped_.value_or(reason); }
  [[nodiscard]] std::optional<Stopped> stopped() const { return stopped_; }

  Transcript transcript;

 private:
  const RunRequest& request_;
  Player player_;
  std::size_t checkpoint_;
  std::optional<Stopped> stopped_;
  std::optional<std::size_t> output_last_judged_;
  bool input_ended_ = false;
  bool has_lingered_ = false;
};

// The next whole line after the `taken` bytes that is not blank, trimmed. It moves `taken` past it.
std::optional<std::string> take_line(std::string_view output, std::size_t& taken);

}  // namespace grader
