#pragma once

#include <map>

#include "classroom/sheet.hpp"
#include "support/files.hpp"

namespace grader {

struct Mark {
  // Of a person, or in Moodle of a team.
  std::string name;
  // Nothing for work that could not be graded.
  std::optional<double> score;
  double max_score = 0;
};
using Marks = std::map<std::string, Mark>;

struct FilledRoster {
  std::string bytes;
  Strings without_submission;
  Strings not_on_roster;
  Strings excused;
  Strings locked;
  // Those who had another mark in the column.
  Strings replaced;
};

// An LMS's own grade sheet. Whatever is wrong with it is an error at once, before anything is graded.
class Roster {
 public:
  // `titles` are names that the assignment may go by; `column` is the user's own choice, if any.
  Roster(const fs::path& path, const std::string& download_lms, const Strings& titles,
         const std::string& column);

  [[nodiscard]] std::string file_name() const { return "upload" + extension_; }
  [[nodiscard]] std::string column_title() const { return header().at(grade_column_); }
  // Students are matched by the LMS's own key alone. One with no mark keeps the cell as it was.
  [[nodiscard]] FilledRoster fill(const Marks& marks) const;

 private:
  [[nodiscard]] const Sheet::Row& header() const { return sheet_.rows()[header_row_]; }
  [[nodiscard]] std::optional<std::size_t> column_called(std::initializer_list<std::string_view> names) const;
  bool recognise();
  void choose_grade_column(const Strings& titles, const std::string& wanted);
  [[nodiscard]] std::string key_of(const Sheet::Row& row) const;
  [[nodiscard]] std::optional<double> points_for(const Sheet::Row& row) const;
  [[nodiscard]] std::string team_of(const Sheet::Row& row) const;
  [[nodiscard]] bool is_locked(const Sheet::Row& row) const;
  void refuse_scale() const;
  [[nodiscard]] bool uses_decimal_comma() const;

  std::string file_;
  std::string extension_;
  Sheet sheet_;
  std::string lms_;
  std::size_t header_row_ = 0;
  std::size_t key_column_ = 0;
  std::size_t grade_column_ = 0;
};

}  // namespace grader
