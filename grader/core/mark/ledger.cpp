#include "mark/ledger.hpp"

namespace grader {

Ledger::Ledger(const std::vector<Adjustment>& rows) {
  for (const Adjustment& row : rows) {
    if (row.withdraws) {
      by_student_[row.student].erase(row.item);
    } else {
      by_student_[row.student][row.item] = row;
    }
  }
}

Decisions Ledger::for_student(const std::string& student) const {
  Decisions decisions;
  for (const std::string& whose : {student, std::string(everyone)}) {
    if (const auto found = by_student_.find(whose); found != by_student_.end())
      decisions.insert(found->second.begin(), found->second.end());
  }
  return decisions;
}

std::vector<Adjustment> Ledger::in_force() const {
  std::vector<Adjustment> rows;
  for (const auto& [student, decisions] : by_student_) {
    for (const auto& [item, row] : decisions) rows.push_back(row);
  }
  std::ranges::sort(rows, {}, &Adjustment::line);
  return rows;
}

std::optional<Instant> deadline_for(const std::string& student, const Roll& roll, const Ledger& ledger) {
  const Decisions decisions = ledger.for_student(student);
  const Adjustment* decided = decision_on(decisions, "due");
  return decided == nullptr ? roll.due : static_cast<Instant>(decided->number);
}

StudentMark mark_student(const Handin& handin, const std::vector<const Grounds*>& attempts,
                         const Suite& suite, const Roll& roll, const Ledger& ledger) {
  StudentMark best{.decisions = ledger.for_student(handin.student)};
  std::vector<std::size_t> chosen = attempts_to_mark(handin, roll, suite.rubric, best.decisions);
  best.lacks_an_attempt =
      std::erase_if(chosen, [&](std::size_t index) { return attempts.at(index) == nullptr; }) > 0;
  best.doubtful_merge = merge_of_timely_work(handin, roll, suite.rubric, best.decisions);
  if (chosen.empty()) chosen = {attempts.size() - 1};
  // Manual points that are still to come must not count against an attempt that can earn them.
  Decisions hoped_for = best.decisions;
  for (const ManualItem& item : suite.rubric.manual)
    hoped_for.try_emplace("manual:" + item.name,
                          Adjustment{.student = std::string(everyone), .number = item.points});
  double most = 0;
  for (const std::size_t index : chosen) {
    Lateness lateness = lateness_of(handin.at(index), roll, suite.rubric, best.decisions);
    const double score = chosen.size() > 1 ? mark(*attempts[index], suite, hoped_for, lateness).score : 0;
    // Of two as good, the later.
    if (score + 1e-9 < most) continue;
    most = score;
    best.attempt = index;
    best.marks = mark(*attempts[index], suite, best.decisions, lateness);
    best.lateness = std::move(lateness);
  }
  return best;
}

}  // namespace grader
