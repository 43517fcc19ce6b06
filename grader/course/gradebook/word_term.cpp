#include "gradebook/word_term.hpp"

#include <fmt/format.h>

#include <set>

#include "report/upload.hpp"
#include "suite/scalars.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string word_wait(const TermCell& cell) {
  if (cell.spending.wait == Spending::Wait::for_the_bank)
    return "It depends on how many late days an earlier assignment takes, and that one has no mark yet.";
  if (const DatedMark* mark = cell.mark())
    return cell.spending.days == 0 ? mark->waits_for : "Late days may raise this mark. " + mark->waits_for;
  Strings names;
  for (const HandedWork* work : cell.works) names.push_back(work->handin.student);
  return fmt::format(
      "There is work under each of {}. If that is one person's, take all but one out of the submissions, and "
      "run `grader batch --drop-missing`. If not, give each an `also` of their own.",
      join(names, " and "));
}

Strings word_lateness_of(const TermCell& cell, const DatedMark& mark, const Arrangement& arrangement) {
  const HandedWork& work = *cell.works.front();
  const DatedMark& first = work.by_late_days.front();
  Strings sentences;
  if (!first.moved_to.empty()) {
    const auto& without = work.without_extra_days;
    sentences.push_back(fmt::format(
        "{} moved the deadline to {}{}.", plural(arrangement.extra_days, "extra day"), first.moved_to,
        without && without != first.score ? "; the mark was " + number_text(*without) : ""));
  }
  if (cell.late_days() > 0)
    sentences.push_back(fmt::format("{} moved the deadline to {}; the mark was {}.",
                                    plural(cell.late_days(), "late day"), mark.moved_to,
                                    number_text(first.score.value_or(0))));
  if (mark.days_late > 0)
    sentences.push_back(
        fmt::format("It is {}{} late.", sentences.empty() ? "" : "still ", plural(mark.days_late, "day")));
  return sentences;
}

void add_namesakes(const Gradebook& book, std::vector<TermProblem>& problems) {
  if (!book.plan.goes_by_full_name &&
      std::ranges::count(book.assignments, "moodle", &MarkedAssignment::lms) > 1)
    problems.push_back(
        {.reason =
             "Moodle numbers its students afresh for each assignment. Add `match-by: name` to the term."});
  std::set<std::string> named;
  for (const TermStudent& student : book.students) {
    if (student.may_be.empty() || named.contains(student.student)) continue;
    named.insert(student.may_be.begin(), student.may_be.end());
    Strings names{student.student};
    append(names, student.may_be);
    Strings others;
    for (const std::string& each : student.may_be) others.push_back(yaml_scalar(each));
    problems.push_back(
        {.students = std::move(names),
         .reason = fmt::format("These may be one student, so they have no total. Under `students`, "
                               "write `{0}: {{also: [{1}]}}`, or `{0}: {{is-not: [{1}]}}`.",
                               yaml_scalar(student.student), join(others, ", "))});
  }
  for (const TermStudent& student : book.students) {
    if (student.full_names.size() > 1 && book.plan.arrangement_for(student.student).also.empty())
      problems.push_back(
          {.students = {student.student},
           .reason = fmt::format("This ID has had the names {}. Check that they are one person.",
                                 join(student.full_names, " and "))});
  }
}

}  // namespace

std::string word_cell(const Gradebook& book, const TermStudent& student, std::size_t assignment) {
  using State = TermCell::State;
  const TermCell& cell = student.cells[assignment];
  const MarkedAssignment& marked = book.assignments[assignment];
  if (cell.state == State::excused) return "Excused, so it does not count.";
  Strings sentences{
      cell.state == State::waiting ? "No mark yet. " + word_wait(cell)
      : cell.state == State::missing
          ? fmt::format("{} was handed in, which counts as 0.", cell.works.empty() ? "Nothing" : "No program")
          : fmt::format("{} of {} is {}%.", number_text(cell.score.value_or(0)),
                        number_text(marked.max_score), number_text(cell.percent.value_or(0)))};
  if (cell.spending.held > 0)
    sentences.push_back(fmt::format("It may take up to {}.", plural(cell.spending.held, "late day")));
  if (const DatedMark* mark = cell.mark()) {
    if (const std::string& name = book.plan.name_on(cell.works.front()->handin); name != student.student)
      sentences.push_back(fmt::format("It is under the name {}.", name));
    if (mark->is_overridden) sentences.emplace_back("Staff decided this score.");
    if (cell.state == State::marked)
      append(sentences, word_lateness_of(cell, *mark, book.plan.arrangement_for(student.student)));
  }
  if (cell.is_dropped)
    sentences.push_back(
        fmt::format("It is dropped, as {} lowest.", book.plan.drop_lowest > 1 ? "one of the" : "the"));
  if (marked.planned.weight == 0) sentences.emplace_back("Its weight is 0, so it does not count.");
  return join(sentences, " ");
}

std::string word_total(const Gradebook& book, const TermStudent& student) {
  if (!student.may_be.empty())
    return fmt::format("No total yet: this may be the same student as {}.", join(student.may_be, " and "));
  if (const Strings awaited = book.awaited_by(student); !awaited.empty())
    return fmt::format("No total yet: there is no mark for {}.", join(awaited, " or "));
  if (!student.total) return "No total: every assignment that counts is excused.";
  Strings terms;
  double weights = 0;
  for (std::size_t i = 0; i < student.cells.size(); ++i) {
    const TermCell& cell = student.cells[i];
    const double weight = book.assignments[i].planned.weight;
    if (!cell.percent || cell.is_dropped || weight == 0) continue;
    terms.push_back((weight == 1 ? "" : fmt::format("{:g} × ", weight)) + number_text(*cell.percent));
    weights += weight;
  }
  return fmt::format("({}) / {:g} = {}%.", join(terms, " + "), weights, number_text(*student.total));
}

std::string note_on_term(const Gradebook& book, const TermStudent& student) {
  Strings notes;
  if (!student.total) notes.push_back(word_total(book, student));
  const auto list = [&](std::string_view title, bool (*applies)(const TermCell&)) {
    Strings names;
    for (std::size_t i = 0; i < student.cells.size(); ++i) {
      if (applies(student.cells[i])) names.push_back(book.assignments[i].planned.name);
    }
    if (!names.empty()) notes.push_back(fmt::format("{}: {}.", title, join(names, ", ")));
  };
  list("Not handed in", [](const TermCell& cell) { return cell.state == TermCell::State::missing; });
  list("Excused", [](const TermCell& cell) { return cell.state == TermCell::State::excused; });
  list("Extra days", [](const TermCell& cell) {
    return cell.state == TermCell::State::marked &&
           !cell.works.front()->by_late_days.front().moved_to.empty();
  });
  list("Late days", [](const TermCell& cell) { return cell.late_days() > 0; });
  list("Dropped", [](const TermCell& cell) { return cell.is_dropped; });
  return join(notes, " ");
}

std::string term_feedback(const Gradebook& book, const TermStudent& student) {
  std::string text = fmt::format("{}: {}\n\n", visible(book.plan.name), word_total(book, student));
  for (std::size_t i = 0; i < student.cells.size(); ++i) {
    // What a mark waits for is written for staff.
    const bool waits = student.cells[i].state == TermCell::State::waiting;
    text += visible(fmt::format("{}: {}", book.assignments[i].planned.name,
                                waits ? "No mark yet." : word_cell(book, student, i))) +
            "\n";
  }
  return text;
}

std::vector<TermProblem> problems_of_term(const Gradebook& book) {
  std::vector<TermProblem> problems;
  add_namesakes(book, problems);
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    const std::string& name = book.assignments[i].planned.name;
    std::map<std::string, Strings> by_reason;
    for (const TermStudent& student : book.students) {
      if (student.cells[i].state == TermCell::State::waiting)
        by_reason[word_wait(student.cells[i])].push_back(student.student);
      for (const HandedWork* work : student.cells[i].works) {
        if (!work->stale.empty())
          by_reason[fmt::format("Stale: the program has changed since {} was decided. That still counts.",
                                join(work->stale, " and "))]
              .push_back(student.student);
      }
    }
    for (auto& [reason, students] : by_reason) problems.push_back({name, std::move(students), reason});
    for (const std::string& remark : book.assignments[i].remarks) problems.push_back({name, {}, remark});
  }
  return problems;
}

std::string term_summary(const Gradebook& book, const Trends& trends,
                         const std::vector<TermProblem>& problems) {
  std::size_t totals = 0;
  double sum = 0;
  for (const TermStudent& student : book.students) {
    totals += student.total ? 1U : 0U;
    sum += student.total.value_or(0);
  }
  std::string text = fmt::format(
      "Totals for {} of {}, over {}.{}\n", totals, plural(book.students.size(), "student"),
      plural(book.assignments.size(), "assignment"),
      totals == 0 ? "" : fmt::format(" Mean: {}%.", number_text(sum / static_cast<double>(totals))));
  if (!problems.empty()) text += plural(problems.size(), "problem") + " to look at:\n";
  for (std::size_t i = 0; i < std::min(problems.size(), most_named); ++i) {
    const auto& [assignment, students, reason] = problems[i];
    text += fmt::format("  {}{}{}\n", assignment.empty() ? "" : visible(assignment) + ": ",
                        students.empty() ? "" : some_of(students) + ": ", visible(reason));
  }
  if (problems.size() > most_named) text += "  ... the rest are in index.html and term.json\n";
  const auto name_them = [&](std::string_view title, const auto& found) {
    Strings names;
    for (const auto& each : found) names.push_back(book.students[each.student].student);
    if (!names.empty()) text += fmt::format("{}: {}\n", title, some_of(names));
  };
  name_them("Stopped handing in", trends.stopped);
  name_them("Falling", trends.falling);
  if (!trends.pairs.empty())
    text += fmt::format("Alike in several assignments: {}.\n", plural(trends.pairs.size(), "pair"));
  return text;
}

}  // namespace grader
