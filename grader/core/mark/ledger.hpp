#pragma once

#include "mark/marks.hpp"

namespace grader {

// Which of the rows of adjustments.csv hold.
class Ledger {
 public:
  explicit Ledger(const std::vector<Adjustment>& rows = {});

  // A later row wins over an earlier one, and a student's own over one for everyone.
  [[nodiscard]] Decisions for_student(const std::string& student) const;
  [[nodiscard]] std::vector<Adjustment> in_force() const;

 private:
  std::map<std::string, Decisions> by_student_;
};

// With any `due` that was decided. The class's is that of `everyone`.
std::optional<Instant> deadline_for(const std::string& student, const Roll& roll, const Ledger& ledger);

struct StudentMark {
  // From 0.
  std::size_t attempt = 0;
  Marks marks;
  Lateness lateness;
  Decisions decisions;
  // An attempt that may count has not been examined, so this is the mark of another.
  bool lacks_an_attempt = false;
  // See merge_of_timely_work().
  std::string doubtful_merge;
};

// `attempts` has the grounds of each, or null for one that was not examined. The latest always was.
StudentMark mark_student(const Handin& handin, const std::vector<const Grounds*>& attempts,
                         const Suite& suite, const Roll& roll, const Ledger& ledger);

}  // namespace grader
