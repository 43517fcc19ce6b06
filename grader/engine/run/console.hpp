#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "os/fd.hpp"

namespace grader {

// A program's stdin: a pipe, or a pseudo-terminal in line mode on which any bytes can be typed.
class Keyboard {
 public:
  explicit Keyboard(bool terminal);

  [[nodiscard]] int program_end() const { return far_.get(); }
  [[nodiscard]] bool is_behind(pid_t process, long descriptor) const;

  void type(std::string_view line, bool with_newline);
  void type_end_of_input();
  // Passes on more of what did not fit at once.
  void push();
  // The descriptor to watch for room, or -1.
  [[nodiscard]] int blocked_end() const { return !terminal_ && !waiting_.empty() ? near_.get() : -1; }
  [[nodiscard]] bool is_used_up() const;
  // Every read from now on finds the end of input. On a terminal each needs a key of its own.
  [[nodiscard]] bool is_closed() const { return !near_ && is_used_up(); }

 private:
  [[nodiscard]] bool has_unread() const;

  bool terminal_;
  bool closing_ = false;
  Fd near_;
  Fd far_;
  std::deque<std::string> waiting_;
  std::size_t sent_ = 0;
};

// A program's stdout or stderr.
class Screen {
 public:
  explicit Screen(bool terminal);

  [[nodiscard]] int program_end() const { return far_.get(); }
  [[nodiscard]] int watched_end() const { return near_.get(); }
  // Has the program wait for us once about this much is unread.
  void hold_no_more_than(std::size_t bytes);
  // Reads what has been printed, up to `most` bytes, and returns how many there were.
  std::size_t read_into(std::string& text, std::size_t most);

 private:
  bool terminal_;
  Fd near_;
  // Kept open, so that a program which closes its output does not wake us for ever.
  Fd far_;
};

struct Console {
  Keyboard keyboard;
  Screen output;
  Screen errors;
};

}  // namespace grader
