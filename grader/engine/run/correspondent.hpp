#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "run/launcher.hpp"
#include "run/recording.hpp"

namespace grader {

// A confined program that is typed to line by line, while its caller runs another.
class Correspondent {
 public:
  // It returns once the program waits for its first line, or has ended.
  Correspondent(Launcher& launcher, Program program, Conditions conditions, bool is_hidden);
  Correspondent(const Correspondent&) = delete;
  Correspondent& operator=(const Correspondent&) = delete;
  ~Correspondent();

  // It returns once the program waits for the next, or has ended.
  void type(std::string line);
  // The next line of its output that is not blank, if it has printed one.
  std::optional<std::string> take_line() { return grader::take_line(output_, taken_); }
  [[nodiscard]] const std::optional<Transcript>& ending() const { return ending_; }

 private:
  std::optional<std::string> await_line(const Transcript& so_far);
  void await_turn(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable turn_changed_;
  bool is_its_turn_ = true;
  std::optional<std::string> next_line_;
  std::string output_;
  std::size_t taken_ = 0;
  std::optional<Transcript> ending_;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace grader
