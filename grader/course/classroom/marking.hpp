#pragma once

#include <atomic>
#include <functional>

#include "classroom/intake.hpp"
#include "classroom/markbook.hpp"
#include "examine/examiner.hpp"
#include "store/results_folder.hpp"

namespace grader {

struct MarkingTotals {
  std::size_t reused = 0;
  std::size_t runs = 0;
};

// Gathers the evidence on a book's students, saving each as it finishes, and redoing only what has changed.
// An attempt before the latest is examined only if it may count, or would otherwise be lost.
class ClassExaminer {
 public:
  ClassExaminer(Examiner& examiner, const Intake& intake, const ResultsFolder& folder, Markbook& book,
                bool tries_fixes);

  // What it may put off is the explanations.
  void mark(const Ledger& ledger, bool may_put_off, const std::function<void()>& on_each);
  [[nodiscard]] std::size_t unexplained() const { return put_off_.size(); }
  void explain(const std::function<void()>& on_each);
  [[nodiscard]] MarkingTotals totals() const { return {reused_, runs_}; }

 private:
  void examine_attempt(std::size_t position, std::size_t attempt, bool may_put_off);

  Examiner& examiner_;
  const Intake& intake_;
  const ResultsFolder& folder_;
  Markbook& book_;
  bool tries_fixes_;
  std::string basis_;
  std::atomic<std::size_t> reused_ = 0;
  std::atomic<std::size_t> runs_ = 0;
  std::mutex mutex_;
  // Places in the roll, and attempts.
  std::vector<std::pair<std::size_t, std::size_t>> put_off_;
};

Manifest manifest_of(Examiner& examiner, const Intake& intake, Shard shard, const Strings& starters);

}  // namespace grader
