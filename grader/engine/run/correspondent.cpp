#include "run/correspondent.hpp"

namespace grader {

Correspondent::Correspondent(Launcher& launcher, Program program, Conditions conditions, bool is_hidden) {
  std::unique_lock lock(mutex_);
  thread_ = std::thread([this, &launcher, program = std::move(program), conditions = std::move(conditions),
                         is_hidden] {
    Transcript whole;
    try {
      whole =
          launcher.run(program, {.conditions = conditions,
                                 .player = [this](const Transcript& so_far) { return await_line(so_far); },
                                 .leaves_it_waiting = true,
                                 .is_hidden = is_hidden});
    } catch (...) {
      failure_ = std::current_exception();
    }
    const std::scoped_lock at_the_end(mutex_);
    output_ = whole.output + "\n";
    ending_ = std::move(whole);
    is_its_turn_ = false;
    turn_changed_.notify_all();
  });
  await_turn(lock);
}

Correspondent::~Correspondent() {
  {
    const std::scoped_lock lock(mutex_);
    is_its_turn_ = true;
  }
  turn_changed_.notify_all();
  thread_.join();
}

std::optional<std::string> Correspondent::await_line(const Transcript& so_far) {
  std::unique_lock lock(mutex_);
  output_.append(so_far.output, output_.size());
  is_its_turn_ = false;
  turn_changed_.notify_all();
  turn_changed_.wait(lock, [&] { return is_its_turn_; });
  return std::exchange(next_line_, std::nullopt);
}

void Correspondent::await_turn(std::unique_lock<std::mutex>& lock) {
  turn_changed_.wait(lock, [&] { return !is_its_turn_; });
}

void Correspondent::type(std::string line) {
  std::unique_lock lock(mutex_);
  if (!ending_) {
    next_line_ = std::move(line);
    is_its_turn_ = true;
    turn_changed_.notify_all();
    await_turn(lock);
  }
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace grader
