#pragma once

#include <functional>

#include "model/student_report.hpp"
#include "report/json.hpp"
#include "report/likeness.hpp"
#include "report/upload.hpp"

namespace grader {

// The reports on a whole class.

struct MarkChange {
  std::string student;
  std::optional<double> before;
  std::optional<double> now;
  std::string why;
  bool is_no_longer_final = false;
};

// How this run compares with the last one into the same folder.
struct SinceLastRun {
  std::vector<MarkChange> changes;
  bool other_grader = false;
  bool other_options = false;
  // Each as it was, and as it is.
  std::vector<std::pair<Tool, Tool>> other_tools;
  // A sheet that was filled in before the marks moved on.
  std::string stale_upload;
  bool lost_its_rubric = false;
  // Students of the last run who are not in this one.
  Strings dropped;
  // The last run took files' own times unasked, and this one does not.
  bool lost_file_times = false;
};

// A sheet of ours that someone had changed, and where it is now.
struct EditedSheet {
  std::string file;
  std::string kept_as;
  Strings changes;
};

struct ClassResults {
  std::string suite;
  Strings cases;
  double max_score = 0;
  std::string lms;
  std::vector<StudentRow> rows;
  std::vector<Account> accounts;
  std::vector<Problem> problems;
  Resemblances likeness;
  std::optional<RosterOutcome> roster;
  std::optional<FeedbackOutcome> feedback;
  // By student, the cases with no verdict, where there are any.
  std::map<std::string, std::vector<std::size_t>> undecided;

  [[nodiscard]] std::vector<std::size_t> undecided_of(const StudentRow& row) const;
  [[nodiscard]] LikenessNames names() const;
};

Json suspects_json(const ClassResults& results);
Json problems_json(const ClassResults& results);

std::string word(const EditedSheet& sheet);

std::string grades_csv(const ClassResults& results);

// It is large, and is written piece by piece, so each student's text is asked for by row when it is
// needed.
using TextOfRow = std::function<std::string(std::size_t)>;
using WritePiece = std::function<void(std::string_view)>;
void write_results_json(const ClassResults& results, const TextOfRow& json_of, const WritePiece& write);

// A few lines for the instructor. `folder` is where the files are.
std::string class_summary(const ClassResults& results, const std::optional<SinceLastRun>& since,
                          const std::string& folder);

bool starts_a_formula(std::string_view cell);
// A cell of our own sheets: quoted, and never run as a formula.
std::string text_cell(std::string_view text);

}  // namespace grader
