#pragma once

#include "gradebook/late_days.hpp"
#include "gradebook/marked_assignment.hpp"

namespace grader {

// One student in one assignment.
struct TermCell {
  enum class State { marked, missing, excused, waiting };

  // More than one, if they handed in under several names.
  std::vector<const HandedWork*> works;
  State state = State::missing;
  // Nothing if it is excused or waits.
  std::optional<double> score;
  std::optional<double> percent;
  Spending spending;
  bool is_dropped = false;

  // Null unless there is just one piece of work.
  [[nodiscard]] const DatedMark* mark() const;
  [[nodiscard]] std::size_t late_days() const { return state == State::waiting ? 0 : spending.days; }
};

struct TermStudent {
  std::string student;
  // Each that their work has had, the latest last.
  Strings full_names;
  // One for each assignment.
  std::vector<TermCell> cells;
  // Others who may be the same person. While there are any, there is no total.
  Strings may_be;
  std::optional<double> total;

  [[nodiscard]] std::string full_name() const { return full_names.empty() ? "" : full_names.back(); }
  [[nodiscard]] std::size_t late_days_used() const;
};

// It points into the plan and the assignments.
struct Gradebook {
  const TermPlan& plan;
  const MarkedAssignments& assignments;
  std::vector<TermStudent> students;

  // The assignments that keep this student from a total.
  [[nodiscard]] Strings awaited_by(const TermStudent& student) const;
};

// One that has no deadline keeps its place.
MarkedAssignments in_order_of_deadline(MarkedAssignments assignments);

// Everyone who is in any assignment, with their work and no marks yet. It is an error if the plan names
// someone else.
Gradebook gather_students(const TermPlan& plan, const MarkedAssignments& assignments);

void work_out_totals(Gradebook& book);

}  // namespace grader
