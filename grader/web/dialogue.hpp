#pragma once

#include "run/recording.hpp"
#include "shim/fixed_clock.h"

namespace grader {

// Limits lower than the case's, for a program that has already shown that it does not keep to them.
struct Patience {
  // Without asking for a line.
  std::optional<Milliseconds> time;
  std::optional<std::size_t> memory;
};

// One run in a browser, where each read and write is a call. Once it has been stopped, it hears no more.
class Dialogue {
 public:
  Dialogue(const RunRequest& request, Patience patience);

  void print(std::string_view bytes);
  void complain(std::string_view bytes);
  // What is typed next. Empty for end of input.
  std::string read();
  // Given all the time that the program has used, and its memory.
  void look(Milliseconds used, std::size_t memory);
  // The program's clocks, in milliseconds.
  double time_of_day();
  double time_since_start();
  [[nodiscard]] int clock_readings() const { return static_cast<int>(clock_.readings); }
  // False if the program would sleep for too long to pass.
  bool pause(double length);
  void oversleep() { recording_.stop(Stopped::wall_time); }
  // A snippet called a function that the submission does not define.
  void lack(const std::string& symbol);

  [[nodiscard]] bool is_stopped() const { return recording_.stopped().has_value(); }
  [[nodiscard]] Milliseconds time_used() const { return used_; }
  [[nodiscard]] std::size_t memory_used() const { return memory_; }
  [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }
  Transcript finish(const Ending& ending, FileSet files) &&;

 private:
  const RunRequest& request_;
  Patience patience_;
  std::size_t memory_ = 0;
  Recording recording_;
  // It must not be thrown through the program.
  std::exception_ptr failure_;
  FixedClock clock_{};
  std::int64_t paused_ = 0;
  Milliseconds used_ = 0;
  Milliseconds used_at_last_line_ = 0;
  bool was_cut_short_ = false;
};

}  // namespace grader
