#include "run/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "os/system_error.hpp"
#include "run/processes.hpp"

namespace grader {
namespace {

constexpr char end_of_file_key = '\x04';
constexpr char quote_key = '\x16';

// No echo, no signals, no translation and no editing keys.
void open_terminal(Fd& master, Fd& slave) {
  master = Fd(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  std::array<char, 64> name{};
  if (master && ::unlockpt(master.get()) == 0 && ::ptsname_r(master.get(), name.data(), name.size()) == 0) {
    slave = Fd(::open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC));
  }
  termios mode{};
  if (!slave || ::tcgetattr(slave.get(), &mode) != 0) fail_system("open a pseudo-terminal");
  ::cfmakeraw(&mode);
  mode.c_lflag |= ICANON | IEXTEN;
  for (const int key : {VERASE, VKILL, VWERASE, VREPRINT, VEOL, VEOL2}) mode.c_cc[key] = _POSIX_VDISABLE;
  if (::tcsetattr(slave.get(), TCSANOW, &mode) != 0) fail_system("set up a pseudo-terminal");
}

enum class Flow { to_program, from_program };

void open_channel(bool terminal, Flow flow, Fd& near, Fd& far) {
  if (terminal) {
    open_terminal(near, far);
  } else {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_system("create a pipe");
    (flow == Flow::to_program ? far : near) = Fd(ends[0]);
    (flow == Flow::to_program ? near : far) = Fd(ends[1]);
  }
  ::fcntl(near.get(), F_SETFL, O_NONBLOCK);
}

}  // namespace

Keyboard::Keyboard(bool terminal) : terminal_(terminal) {
  open_channel(terminal, Flow::to_program, near_, far_);
}

bool Keyboard::is_behind(pid_t process, long descriptor) const {
  struct stat ours {};
  const auto theirs = file_behind(process, descriptor);
  return theirs && ::fstat(far_.get(), &ours) == 0 && ours.st_dev == theirs->st_dev &&
         ours.st_ino == theirs->st_ino;
}

void Keyboard::type(std::string_view line, bool with_newline) {
  // A terminal drops what passes 4,096 bytes in a line, so a long one is handed over in pieces.
  // Java's console takes a read that does not fill its 1,024 characters for the end of the line.
  constexpr std::size_t piece_size = 3 * 1024;
  waiting_.emplace_back(terminal_ ? "" : line);
  for (std::size_t i = 0; terminal_ && i < line.size(); ++i) {
    if (i > 0 && i % piece_size == 0) {
      waiting_.back() += end_of_file_key;
      waiting_.emplace_back();
    }
    if (line[i] == end_of_file_key || line[i] == quote_key) waiting_.back() += quote_key;
    waiting_.back() += line[i];
  }
  if (with_newline || terminal_) waiting_.back() += with_newline ? '\n' : end_of_file_key;
  push();
}

void Keyboard::type_end_of_input() {
  if (terminal_) waiting_.emplace_back(1, end_of_file_key);
  closing_ = !terminal_;
  push();
}

void Keyboard::push() {
  while (!waiting_.empty() && !(terminal_ && has_unread())) {
    const std::string& piece = waiting_.front();
    const ssize_t count = ::write(near_.get(), piece.data() + sent_, piece.size() - sent_);
    if (count <= 0) return;
    sent_ += static_cast<std::size_t>(count);
    if (sent_ < piece.size()) continue;
    waiting_.pop_front();
    sent_ = 0;
  }
  if (closing_ && waiting_.empty()) near_.close();
}

bool Keyboard::is_used_up() const { return waiting_.empty() && !has_unread(); }

bool Keyboard::has_unread() const {
  pollfd input{far_.get(), POLLIN, 0};
  return ::poll(&input, 1, 0) > 0 && (input.revents & POLLIN) != 0;
}

Screen::Screen(bool terminal) : terminal_(terminal) {
  open_channel(terminal, Flow::from_program, near_, far_);
}

void Screen::hold_no_more_than(std::size_t bytes) {
  constexpr std::size_t usual_room = 1U << 16U;
  if (!terminal_ && bytes < usual_room) ::fcntl(near_.get(), F_SETPIPE_SZ, static_cast<int>(bytes));
}

std::size_t Screen::read_into(std::string& text, std::size_t most) {
  std::array<char, 1U << 16U> buffer;
  std::size_t total = 0;
  while (total < most) {
    const std::size_t room = std::min(buffer.size(), most - total);
    const ssize_t count = ::read(near_.get(), buffer.data(), room);
    if (count <= 0) break;
    text.append(buffer.data(), static_cast<std::size_t>(count));
    total += static_cast<std::size_t>(count);
    // A pipe gives all that it has.
    if (!terminal_ && static_cast<std::size_t>(count) < room) break;
  }
  return total;
}

}  // namespace grader
