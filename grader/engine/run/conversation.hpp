#pragma once

#include <linux/seccomp.h>

#include <chrono>

#include "os/files.hpp"
#include "run/activity.hpp"
#include "run/parent.hpp"
#include "run/recording.hpp"

namespace grader {

// How a loop may be proved endless, so that it is not waited for.
enum class Foresight { none, by_watching, with_a_nudge };
Foresight foresight_for(const Program& program);

// One run from launch to ending: types each line when it is waited for, records, and enforces the limits.
class Conversation {
 public:
  Conversation(const RunRequest& request, Console& console, Parent& parent, Launched launched,
               fs::path scratch, Foresight foresight);

  Transcript hold();
  [[nodiscard]] std::size_t processes_started() const { return started_; }
  // The grader or the program stood still for a time, so the run may not be the program's own doing.
  [[nodiscard]] bool was_suspended() const { return was_suspended_; }

  // Looking for a loop cut one of its writes short, or may have made it fail.
  [[nodiscard]] bool was_spoiled() const { return was_spoiled_; }
  // It did what only a run with a launch of its own may, and was stopped.
  [[nodiscard]] bool outgrew_its_server() const { return outgrew_its_server_; }

 private:
  using Clock = std::chrono::steady_clock;

  bool wait_for_events();
  std::size_t read_output();
  void read_errors();
  void answer_listener();
  void on_new_task(const seccomp_data& call);
  [[nodiscard]] Activity observe_all() const;
  void admit_process();
  void leave_server();
  void on_reading();
  void type_next(bool seen_waiting);
  void pour();
  void look();
  void type_if_waiting(const Activity& activity);
  void check_limits(const Activity& activity);
  void check_lap(const Activity& activity);
  // These four are in foresight.cpp.
  std::optional<std::size_t> find_endless_loop(bool is_silent);
  void foresee_silence(const Activity& activity);
  void pass_the_time(Activity activity);
  void foresee_flood();

  [[nodiscard]] std::chrono::milliseconds cpu_limit() const;
  [[nodiscard]] bool scratch_is_overfull() const;
  [[nodiscard]] Ending ending_from(const protocol::Report& report) const;
  void stop(Stopped reason) { recording_.stop(reason); }
  [[nodiscard]] std::optional<Stopped> stopped() const { return recording_.stopped(); }

  const RunRequest& request_;
  const Limits& limits_;
  Console& console_;
  Parent& parent_;
  Launched launched_;
  fs::path scratch_;

  Recording recording_;
  Transcript& transcript_ = recording_.transcript;
  bool asked_too_much_ = false;
  bool has_mallocs_key_ = false;
  std::size_t bytes_typed_ = 0;
  std::size_t reads_ = 0;
  std::size_t started_ = 0;
  std::size_t live_threads_ = 1;

  bool was_suspended_ = false;
  Clock::time_point last_look_ = Clock::now();
  // Time between looks, less any for which we ourselves were held up.
  Clock::duration watched_{};
  Clock::duration look_interval_{};
  Clock::duration asleep_{};
  Clock::duration used_at_last_line_{};
  std::size_t inputs_at_last_look_ = 0;
  std::size_t lap_offset_ = 0;
  Clock::duration cpu_before_lap_{};
  Clock::duration asleep_before_lap_{};
  bool watch_output_ = false;
  bool outgrew_its_server_ = false;

  bool foresees_;
  bool nudges_;
  bool was_nudged_ = false;
  bool was_spoiled_ = false;
  // When to look for an endless loop again, by CPU time and by output.
  std::chrono::milliseconds cpu_at_next_proof_{20};
  std::size_t output_at_next_proof_;
  std::chrono::nanoseconds cost_of_proofs_{};
  // What it would go on printing, where that is known.
  std::string refrain_;
};

}  // namespace grader
