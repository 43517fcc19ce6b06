#pragma once

#include <chrono>
#include <mutex>
#include <ostream>
#include <string>

namespace grader {

// A bar with the time left at a terminal, and a plain line for each tenth elsewhere. Any thread may step it.
class Progress {
 public:
  // Work that is usually over at once shows nothing, unless it drags on at a terminal.
  enum class Show { always, when_slow };

  Progress(std::ostream& stream, std::string label, std::size_t total, Show show = Show::always);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void step();
  [[nodiscard]] bool is_at_a_terminal() const { return terminal_; }
  // In place of the bar, which is drawn again by the next step.
  void say(const std::string& line);
  // The first advice is printed above the bar, if that comes to be drawn with work still left.
  void advise(std::string advice);

 private:
  std::ostream& stream_;
  std::string label_;
  std::size_t total_;
  Show show_;
  bool terminal_;
  bool drawn_;
  std::size_t done_ = 0;
  std::string advice_;
  bool has_advised_ = false;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
};

}  // namespace grader
