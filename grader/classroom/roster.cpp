#include "classroom/roster.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <iterator>
#include <map>
#include <set>

#include "source/assemble.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string letters_and_digits(std::string_view text) {
  std::string kept = lower(text);
  std::erase_if(kept, [](char c) { return is_ascii(c) && !is_alphanumeric(c); });
  return kept;
}

std::string title_in(const std::string& header) {
  static const RE2 with_id(R"((?s)(.*?)\s*(?:\[[^\[]*\]\s*)?(?:\| ?\d+|\(\d+\)))", RE2::Latin1);
  std::string title;
  return RE2::FullMatch(header, with_id, &title) ? title : header;
}

}  // namespace

Roster::Roster(std::string file, std::string_view bytes, const std::string& download_lms,
               const Strings& titles, const std::string& column)
    : file_(std::move(file)), bytes_(bytes), grades_{Sheet(bytes, file_)} {
  constexpr std::size_t most_rows_above_header = 10;
  while (grades_.header_row < std::min(grades_.sheet.rows().size(), most_rows_above_header) && !recognise())
    ++grades_.header_row;
  if (lms_ == nullptr) {
    Strings systems;
    for (const Lms& lms : known_lms()) systems.push_back(lms.described);
    fail("{}:1: this is not a grade sheet of {}; download it from the LMS", file_, join(systems, " or "));
  }
  if (download_lms != "folder" && download_lms != lms_->name) {
    fail(
        "{}:{}: this sheet is from {}, but the submissions are from {}; give the sheet of the same "
        "assignment",
        file_, header().line, lms_->name, download_lms);
  }
  choose_grade_column(titles, column);
  if (const std::string refusal = lms_->refusal == nullptr ? "" : lms_->refusal(grades_); !refusal.empty())
    fail("{}:{}: {}", file_, header().line, refusal);
}

bool Roster::recognise() {
  for (const bool by_shape : {false, true}) {
    for (const Lms& lms : known_lms()) {
      const auto column = lms.key_column(grades_, by_shape);
      if (!column) continue;
      lms_ = &lms;
      grades_.key_column = *column;
      return true;
    }
  }
  return false;
}

void Roster::choose_grade_column(const Strings& titles, const std::string& wanted) {
  std::vector<std::size_t> candidates;
  for (std::size_t i = 0; i < header().cells.size(); ++i) {
    if (lms_->is_grade_column(header().at(i))) candidates.push_back(i);
  }
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; !wanted.empty() && i < header().cells.size(); ++i) {
    const std::string text = header().at(i);
    if (text == wanted || lower(title_in(text)) == lower(wanted) || text.ends_with("|" + wanted) ||
        text.ends_with("(" + wanted + ")"))
      chosen.push_back(i);
  }
  if (wanted.empty()) {
    std::ranges::copy_if(candidates, std::back_inserter(chosen), [&](std::size_t i) {
      const auto is_it = [&](const std::string& title) {
        return letters_and_digits(title) == letters_and_digits(title_in(header().at(i)));
      };
      return candidates.size() == 1 || std::ranges::any_of(titles, is_it);
    });
  }
  if (chosen.size() != 1 || chosen.front() == grades_.key_column) {
    Strings names;
    for (const std::size_t i : candidates) names.push_back(in_quotes(header().at(i), 100));
    fail("{}:{}: {}; name it with --column{}", file_, header().line,
         wanted.empty() ? "it is not clear which column the marks go in"
                        : fmt::format("no single column is called {}", in_quotes(wanted)),
         names.empty() ? "" : ", from " + join(names, ", "));
  }
  grades_.grade_column = chosen.front();
}

std::string Roster::key_of(const Sheet::Row& row) const {
  return lms_->key_in == nullptr ? row.at(grades_.key_column) : lms_->key_in(row.at(grades_.key_column));
}

std::string Roster::team_of(const Sheet::Row& row) const {
  return lms_->team_of == nullptr ? "" : lms_->team_of(grades_, row);
}

bool Roster::uses_decimal_comma() const {
  static const RE2 decimal(R"(\d+[.,]\d\d?)", RE2::Latin1);
  for (const Sheet::Row& row : grades_.sheet.rows()) {
    for (const std::string& cell : row.cells) {
      if (RE2::FullMatch(cell, decimal)) return contains(cell, ",");
    }
  }
  return grades_.sheet.separator() == ';';
}

FilledRoster Roster::fill(const std::vector<StudentRow>& students, double max_score) const {
  const auto& rows = grades_.sheet.rows();
  const std::size_t column = grades_.grade_column;
  std::set<std::string> team_names;
  for (const Sheet::Row& row : rows) team_names.insert(team_of(row));
  // The number in a team's file names is not a participant's, though it may be the same as one.
  std::map<std::string, const StudentRow*> teams;
  std::map<std::string, const StudentRow*> people;
  std::set<std::string> unlisted;
  for (const StudentRow& each : students) {
    const std::string& name = each.handin.full_name;
    (!name.empty() && team_names.contains(name) ? teams[name] : people[each.handin.student]) = &each;
    unlisted.insert(each.handin.student);
  }

  RosterOutcome outcome{"upload" + (extension_of(file_).empty() ? ".csv" : extension_of(file_)),
                        header().at(column)};
  std::vector<std::pair<std::size_t, std::string>> values;
  const bool comma = uses_decimal_comma();
  for (std::size_t i = grades_.header_row + 1; i < rows.size(); ++i) {
    const Sheet::Row& row = rows[i];
    const std::string key = key_of(row);
    if (key.empty()) continue;
    const StudentRow* student = teams.contains(team_of(row)) ? teams.at(team_of(row)) : people[key];
    if (student == nullptr) {
      const std::string name = row.at(grades_.key_column == 0 ? 1 : 0);
      outcome.without_submission.push_back(name.empty() ? key : fmt::format("{} ({})", key, name));
      continue;
    }
    unlisted.erase(student->handin.student);
    if (one_of(row.at(column), {"EX", "N/A", "Exempt"})) {
      outcome.excused.push_back(key);
    } else if (lms_->is_locked != nullptr && lms_->is_locked(grades_, row)) {
      outcome.locked.push_back(key);
    } else if (const auto score = student->standing.final_score()) {
      const double points = lms_->points_for(grades_, row).value_or(0);
      const std::string text =
          fmt::format("{:.2f}", points > 0 && max_score > 0 ? *score / max_score * points : *score);
      if (const auto before = number_in_cell(row.at(column)); before && before != number_in_cell(text))
        outcome.replaced.push_back(key);
      values.emplace_back(i, comma ? replace_all(text, ".", ",") : text);
    }
  }
  outcome.not_on_roster.assign(unlisted.begin(), unlisted.end());
  return {grades_.sheet.with_column(column, values), std::move(outcome)};
}

}  // namespace grader
