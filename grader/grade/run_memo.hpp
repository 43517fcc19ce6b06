#pragma once

#include <functional>
#include <mutex>

#include "dialogue/transcript.hpp"

namespace grader {

// Runs from an earlier occasion, so that only what has changed is run again.
class RunMemo {
 public:
  explicit RunMemo(FileSet earlier = {}) : earlier_(std::move(earlier)) {}

  Transcript recall_or(const std::string& key, const std::function<Transcript()>& run);

  // The runs that were asked for this time.
  [[nodiscard]] const FileSet& used() const { return used_; }
  [[nodiscard]] std::size_t fresh_runs() const { return fresh_runs_; }

 private:
  FileSet earlier_;
  FileSet used_;
  std::size_t fresh_runs_ = 0;
  std::mutex mutex_;
};

}  // namespace grader
