#pragma once

#include "run/activity.hpp"
#include "run/program.hpp"
#include "run/warden.hpp"

namespace grader {

struct Console {
  Keyboard keyboard;
  Screen output;
  Screen errors;
};

// One run from launch to ending: types each line when it is waited for, records, and enforces the limits.
class Conversation {
 public:
  Conversation(const RunRequest& request, Console& console, Warden& warden, Launched launched,
               fs::path scratch);

  Transcript hold();
  [[nodiscard]] std::size_t processes_started() const { return started_; }

 private:
  using Clock = std::chrono::steady_clock;

  bool wait_for_events();
  std::size_t read_output();
  void read_errors();
  void answer_listener();
  void admit_process();
  void on_reading();
  void type_next(bool seen_waiting);
  void pour();
  void look();
  void type_if_waiting(const Activity& activity);
  void check_limits(const Activity& activity);
  [[nodiscard]] milliseconds cpu_limit() const;
  [[nodiscard]] bool scratch_is_overfull() const;
  [[nodiscard]] Ending ending_from(const protocol::Report& report) const;
  void stop(Stopped reason);

  const RunRequest& request_;
  const Limits& limits_;
  Console& console_;
  Warden& warden_;
  Launched launched_;
  fs::path scratch_;

  Transcript transcript_;
  std::optional<Stopped> stopped_;
  std::size_t checkpoint_;
  bool input_ended_ = false;
  bool asked_too_much_ = false;
  std::size_t bytes_typed_ = 0;
  std::size_t reads_ = 0;
  std::size_t started_ = 0;
  std::size_t live_threads_ = 1;

  Clock::time_point began_ = Clock::now();
  Clock::time_point last_look_ = began_;
  Clock::duration look_interval_{};
  Clock::duration asleep_{};
  Clock::duration used_at_last_line_{};
  std::size_t lines_at_last_look_ = 0;
  std::optional<std::size_t> output_last_judged_;
  bool watch_output_ = false;
};

}  // namespace grader
