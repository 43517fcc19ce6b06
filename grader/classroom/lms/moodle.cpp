#include <re2/re2.h>

#include "classroom/lms/lms.hpp"

namespace grader {
namespace {

std::optional<Claim> moodle_claim(const std::string& name) {
  static const RE2 pattern(R"((?s)([^/]*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_?/|_)(.*))");
  Claim claim;
  if (!RE2::FullMatch(name, pattern, &claim.full_name, &claim.student, &claim.file)) return std::nullopt;
  if (claim.student.empty()) claim.student = claim.full_name;
  return claim;
}

std::string participant_in(const std::string& cell) {
  static const RE2 identifier(R"(\D+?(\d+))", RE2::Latin1);
  std::string number;
  return RE2::FullMatch(cell, identifier, &number) ? number : "";
}

std::optional<std::size_t> moodle_key_column(const GradeSheet& grades, bool by_shape) {
  if (!by_shape) return grades.column_called({"identifier"});
  const auto& rows = grades.sheet.rows();
  const bool has_participants = grades.header_row + 1 < rows.size() && grades.header().cells.size() >= 5 &&
                                !grades.header().at(1).empty() &&
                                !participant_in(rows[grades.header_row + 1].at(0)).empty();
  return has_participants ? std::optional<std::size_t>(0) : std::nullopt;
}

bool is_moodle_grade(const std::string& title) {
  return one_of(lower(title),
                {"grade", "bewertung", "note", "calificación", "cijfer", "nota", "valutazione", "karakter"});
}

std::optional<double> moodle_points(const GradeSheet& grades, const Sheet::Row& row) {
  return number_in_cell(row.at(grades.column_called({"maximum grade"}).value_or(grades.grade_column + 1)));
}

std::string moodle_team(const GradeSheet& grades, const Sheet::Row& row) {
  const auto column = grades.column_called({"group", "gruppe", "groupe", "grupo", "groep", "gruppo"});
  // In a name from the zip, an underscore has become a space.
  return column ? replace_all(row.at(*column), "_", " ") : "";
}

bool is_locked_in_moodle(const GradeSheet& grades, const Sheet::Row& row) {
  const auto column = grades.column_called({"grade can be changed"});
  return column && lower(row.at(*column)) == "no";
}

std::string refuse_scale(const GradeSheet& grades) {
  if (!grades.column_called({"scale"}) || grades.column_called({"maximum grade"})) return "";
  return "this assignment is graded on a scale, which takes no numbers; set its grade type to Point in "
         "Moodle, and download the sheet again";
}

}  // namespace

Lms moodle() {
  return {.name = "moodle",
          .described = "Moodle (with an Identifier column)",
          .claim_of = moodle_claim,
          .key_column = moodle_key_column,
          .is_grade_column = is_moodle_grade,
          .points_for = moodle_points,
          .key_in = participant_in,
          .team_of = moodle_team,
          .is_locked = is_locked_in_moodle,
          .refusal = refuse_scale};
}

}  // namespace grader
