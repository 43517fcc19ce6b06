#include "term/term_roster.hpp"

#include "gradebook/word_term.hpp"

namespace grader {
namespace {

// An LMS's own way to find a student's row holds only for the names that it gave.
Roll roll_of_term(const Gradebook& book) {
  const MarkedAssignment& first = book.assignments.front();
  const auto is_the_same = [&](const MarkedAssignment& each) {
    return each.lms == first.lms && each.is_by_user_name == first.is_by_user_name;
  };
  if (book.plan.goes_by_full_name || !std::ranges::all_of(book.assignments, is_the_same))
    return {.lms = "folder"};
  return {.lms = first.lms, .is_by_user_name = first.is_by_user_name};
}

Handin handin_for_the_sheet(const TermStudent& student) {
  Handin latest{.student = student.student, .full_name = student.full_name()};
  for (const TermCell& cell : student.cells) {
    for (const HandedWork* work : cell.works) {
      if (work->handin.student == student.student) latest = work->handin;
    }
  }
  return latest;
}

// A name that several rows have is left as it is, and so is reported as not on the sheet.
void take_ids_by_name(const std::vector<Seat>& seats, std::vector<StudentRow>& rows) {
  std::map<Strings, Strings> ids;
  for (const Seat& seat : seats) ids[words_of_name(seat.name)].push_back(seat.keys.front());
  for (StudentRow& row : rows) {
    const Strings words = words_of_name(row.handin.student);
    if (!words.empty() && ids[words].size() == 1) row.handin.student = ids[words].front();
  }
}

}  // namespace

FilledRoster fill_with_totals(const RosterFile& file, const Gradebook& book) {
  const Roster roster(file, roll_of_term(book), book.plan.name);
  std::vector<StudentRow> rows;
  for (const TermStudent& student : book.students)
    rows.push_back({.handin = handin_for_the_sheet(student), .standing = {.score = student.total}});
  if (book.plan.goes_by_full_name) take_ids_by_name(roster.seats(), rows);
  return roster.fill(rows, 100, [&](std::size_t row) { return term_feedback(book, book.students[row]); });
}

}  // namespace grader
