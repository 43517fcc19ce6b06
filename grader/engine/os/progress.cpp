#include "os/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>
#include <utility>

namespace grader {

Progress::Progress(std::ostream& stream, std::string label, std::size_t total, Show show)
    : stream_(stream),
      label_(std::move(label)),
      total_(total),
      show_(show),
      terminal_(&stream == &std::cerr && ::isatty(STDERR_FILENO) != 0),
      drawn_(terminal_ && show == Show::always) {
  if (drawn_) stream_ << fmt::format("{} 0/{}", label_, total_);
}

Progress::~Progress() {
  if (drawn_) stream_ << "\r\x1b[K";
}

void Progress::say(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  stream_ << (std::exchange(drawn_, false) ? "\r\x1b[K" : "") << line << '\n';
}

void Progress::advise(std::string advice) {
  const std::scoped_lock lock(mutex_);
  if (advice_.empty()) advice_ = std::move(advice);
}

void Progress::step() {
  const std::scoped_lock lock(mutex_);
  ++done_;
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began_;
  if (show_ == Show::when_slow && (!terminal_ || spent < std::chrono::seconds(2))) return;
  if (!terminal_) {
    if (10 * done_ / total_ != 10 * (done_ - 1) / total_)
      stream_ << fmt::format("{} {}/{}\n", label_, done_, total_);
    return;
  }
  constexpr std::size_t width = 24;
  drawn_ = true;
  if (!advice_.empty() && done_ < total_ && !std::exchange(has_advised_, true))
    stream_ << "\r\x1b[K" << advice_ << '\n';
  const auto left =
      static_cast<long>(spent.count() * static_cast<double>(total_ - done_) / static_cast<double>(done_));
  stream_ << fmt::format("\r{} [{:<{}}] {}/{}, {}:{:02} left\x1b[K", label_,
                         std::string(width * done_ / total_, '#'), width, done_, total_, left / 60,
                         left % 60);
}

}  // namespace grader
