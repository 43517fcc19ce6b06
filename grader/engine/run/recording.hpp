#pragma once

// What every launcher does alike as it records a run, so that all give the same transcript.

#include <cstdint>

#include "run/program.hpp"

namespace grader {

inline constexpr Milliseconds patience_after_failure = 300;
inline constexpr Milliseconds patience_after_the_end = 50;
inline constexpr std::size_t errors_kept = 96 * kilobyte;

// The end is kept as well as the start, since that is where a runtime says why the program died.
inline void shorten_errors(std::string& errors) {
  if (errors.size() > errors_kept) errors.erase(errors_kept / 3 * 2, errors.size() - errors_kept);
}

// Output is judged and cut at fixed sizes, never at whatever had arrived.
class Checkpoints {
 public:
  explicit Checkpoints(const RunRequest& request)
      : request_(request), next_(request.is_hopeless ? request.enough_output : SIZE_MAX) {}

  [[nodiscard]] std::size_t next() const { return std::min(next_, request_.conditions.limits.output); }

  // If the output has passed one at which the run must stop, cuts it there and says why.
  std::optional<Stopped> apply(Transcript& run) {
    for (; run.output.size() > next(); next_ = 2 * next() + 1) {
      const bool is_the_limit = next() == request_.conditions.limits.output;
      if (!is_the_limit && !request_.is_hopeless({.output = run.output.substr(0, next()),
                                                  .typed = run.typed,
                                                  .end_of_input_at = run.end_of_input_at}))
        continue;
      run.output.resize(next());
      return is_the_limit ? Stopped::output : Stopped::diverged;
    }
    return std::nullopt;
  }

 private:
  const RunRequest& request_;
  std::size_t next_;
};

}  // namespace grader
