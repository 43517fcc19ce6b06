#pragma once

#include "run/recording.hpp"
#include "shim/fixed_clock.h"

namespace grader {

// A transcript has this among its files if the run may not be the one that `check` would see. It says why.
inline constexpr const char* doubt_file = ".grader-doubt";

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
  // The same, but only against the limits. A program that has ended must not be taken to linger.
  void measure(Milliseconds used, std::size_t memory);
  // The program's clocks, in milliseconds.
  double time_of_day();
  double time_since_start();
  [[nodiscard]] int clock_readings() const { return static_cast<int>(clock_.readings); }
  // False if the program would sleep for too long to pass.
  bool pause(double length);
  void oversleep() { recording_.stop(Stopped::wall_time); }
  void note_file_size(std::size_t size);
  // The first one counts, unless the case was lost before it.
  void doubt(const std::string& kind, const std::string& detail);
  // A snippet called a function that the submission does not define.
  void lack(const std::string& symbol);

  [[nodiscard]] bool is_stopped() const { return recording_.stopped().has_value(); }
  [[nodiscard]] Milliseconds time_used() const { return used_; }
  [[nodiscard]] std::size_t memory_used() const { return memory_; }
  Transcript finish(const Ending& ending, FileSet files);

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
};

}  // namespace grader
