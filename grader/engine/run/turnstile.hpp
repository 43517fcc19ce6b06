#pragma once

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace grader {

// Lets in any number of hidden runs, or of others, but never both kinds at once. One of the kind that is
// inside never waits, so a player's run can last through its program's.
class Turnstile {
 public:
  class Pass {
   public:
    Pass(Turnstile& turnstile, bool is_hidden) : turnstile_(turnstile) {
      std::unique_lock lock(turnstile.mutex_);
      turnstile.emptied_.wait(lock,
                              [&] { return turnstile.inside_ == 0 || turnstile.are_hidden_ == is_hidden; });
      turnstile.are_hidden_ = is_hidden;
      turnstile.most_inside_ = std::max(turnstile.most_inside_, ++turnstile.inside_);
    }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass() {
      const std::scoped_lock lock(turnstile_.mutex_);
      if (--turnstile_.inside_ == 0) turnstile_.emptied_.notify_all();
    }

   private:
    Turnstile& turnstile_;
  };

  // At any one time so far.
  [[nodiscard]] int most_inside() {
    const std::scoped_lock lock(mutex_);
    return most_inside_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable emptied_;
  int inside_ = 0;
  int most_inside_ = 1;
  bool are_hidden_ = false;
};

}  // namespace grader
