#include "gradebook/gradebook.hpp"

#include <set>

#include "gradebook/weighted_mean.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

void require_known_students(const TermPlan& plan, const std::set<std::string>& names) {
  for (const auto& [student, arrangement] : plan.arrangements) {
    Strings named = arrangement.also;
    // A student may be known only by their other names.
    if (named.empty()) named.push_back(student);
    for (const std::string& other : arrangement.is_not) {
      if (!plan.arrangements.contains(other)) named.push_back(other);
    }
    for (const std::string& name : named) {
      if (!names.contains(name))
        fail("{}: no results folder has a student {}, so mend the name or leave it out for now; {}",
             arrangement.place, in_quotes(name), visible(suggest(name, {names.begin(), names.end()})));
    }
  }
}

ScoresByDays scores_open_to(const TermCell& cell, const PlannedAssignment& planned) {
  if (cell.state == TermCell::State::excused || cell.works.empty()) return {0.0};
  ScoresByDays scores;
  for (const HandedWork* work : cell.works) scores.resize(std::max(scores.size(), work->by_late_days.size()));
  for (std::size_t days = 0; cell.works.size() == 1 && days < scores.size(); ++days)
    scores[days] = cell.works.front()->by_late_days[days].score;
  if (planned.weight == 0) scores.resize(1);
  return scores;
}

void work_out(TermStudent& student, const Gradebook& book) {
  using State = TermCell::State;
  const Strings& excused = book.plan.arrangement_for(student.student).excused;
  std::vector<ScoresByDays> scores;
  for (std::size_t i = 0; i < student.cells.size(); ++i) {
    const PlannedAssignment& planned = book.assignments[i].planned;
    if (has(excused, planned.name)) student.cells[i].state = State::excused;
    scores.push_back(scores_open_to(student.cells[i], planned));
  }

  const std::vector<Spending> spent = spend_late_days(book.plan.late_days, scores);
  std::vector<Weighted> marks(student.cells.size(), {0, 0});
  for (std::size_t i = 0; i < student.cells.size(); ++i) {
    TermCell& cell = student.cells[i];
    if (cell.state == State::excused) continue;
    cell.spending = spent[i];
    if (spent[i].wait != Spending::Wait::none) {
      cell.state = State::waiting;
      continue;
    }
    cell.score = scores[i][spent[i].days];
    const double score = cell.score.value_or(0);
    const bool is_there = cell.mark() != nullptr && (cell.mark()->has_program || score > 0);
    cell.state = is_there ? State::marked : State::missing;
    marks[i] = {100 * score / book.assignments[i].max_score, book.assignments[i].planned.weight};
    cell.percent = marks[i].percent;
  }

  if (!student.may_be.empty() || !book.awaited_by(student).empty()) return;
  const MeanOfTheRest mean = mean_without_lowest(marks, book.plan.drop_lowest);
  student.total = mean.percent;
  for (std::size_t i = 0; i < student.cells.size(); ++i) student.cells[i].is_dropped = mean.dropped[i];
}

}  // namespace

const DatedMark* TermCell::mark() const {
  return works.size() == 1 ? &works.front()->by_late_days[spending.days] : nullptr;
}

std::size_t TermStudent::late_days_used() const {
  std::size_t days = 0;
  for (const TermCell& cell : cells) days += cell.late_days();
  return days;
}

Strings Gradebook::awaited_by(const TermStudent& student) const {
  Strings names;
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    const PlannedAssignment& planned = assignments[i].planned;
    if (student.cells[i].state == TermCell::State::waiting && planned.weight > 0)
      names.push_back(planned.name);
  }
  return names;
}

MarkedAssignments in_order_of_deadline(MarkedAssignments assignments) {
  std::vector<std::size_t> places;
  MarkedAssignments dated;
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    if (!assignments[i].due) continue;
    places.push_back(i);
    dated.push_back(std::move(assignments[i]));
  }
  std::ranges::stable_sort(dated, {}, &MarkedAssignment::due);
  for (std::size_t i = 0; i < places.size(); ++i) assignments[places[i]] = std::move(dated[i]);
  return assignments;
}

Gradebook gather_students(const TermPlan& plan, const MarkedAssignments& assignments) {
  std::map<std::string, TermStudent> by_name;
  std::set<std::string> names;
  for (std::size_t i = 0; i < assignments.size(); ++i) {
    for (const HandedWork& work : assignments[i].works) {
      const std::string& name = *names.insert(plan.name_on(work.handin)).first;
      TermStudent& student = by_name[plan.student_called(name)];
      student.cells.resize(assignments.size());
      student.cells[i].works.push_back(&work);
      if (work.handin.full_name.empty()) continue;
      std::erase(student.full_names, work.handin.full_name);
      student.full_names.push_back(work.handin.full_name);
    }
  }
  require_known_students(plan, names);
  Gradebook book{plan, assignments};
  for (auto& [name, student] : by_name) book.students.emplace_back(std::move(student)).student = name;
  std::ranges::stable_sort(book.students, natural_less, &TermStudent::student);
  return book;
}

void work_out_totals(Gradebook& book) {
  for (TermStudent& student : book.students) work_out(student, book);
}

}  // namespace grader
