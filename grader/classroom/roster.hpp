#pragma once

#include "classroom/lms/lms.hpp"
#include "report/class_reports.hpp"

namespace grader {

struct FilledRoster {
  std::string bytes;
  RosterOutcome outcome;
};

// An LMS's own grade sheet. Whatever is wrong with it is an error at once, before anything is graded.
class Roster {
 public:
  // `titles` are names that the assignment may go by; `column` is the user's own choice, if any.
  Roster(std::string file, std::string_view bytes, const std::string& download_lms, const Strings& titles,
         const std::string& column);

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

  // Students are matched by the LMS's own key alone. One with no mark keeps the cell as it was.
  [[nodiscard]] FilledRoster fill(const std::vector<StudentRow>& students, double max_score) const;

 private:
  [[nodiscard]] const Sheet::Row& header() const { return grades_.header(); }
  bool recognise();
  void choose_grade_column(const Strings& titles, const std::string& wanted);
  [[nodiscard]] std::string key_of(const Sheet::Row& row) const;
  [[nodiscard]] std::string team_of(const Sheet::Row& row) const;
  [[nodiscard]] bool uses_decimal_comma() const;

  std::string file_;
  std::string bytes_;
  GradeSheet grades_;
  const Lms* lms_ = nullptr;
};

}  // namespace grader
