#include "classroom/roster.hpp"

#include <re2/re2.h>

#include <set>

#include "support/error.hpp"

namespace grader {
namespace {

// Bytes, because a sheet saved from Excel may be in any code page.
bool matches(const std::string& text, const std::string& pattern, std::string* group = nullptr) {
  thread_local std::map<std::string, RE2> known;
  const RE2& regex = known.try_emplace(pattern, pattern, RE2::Latin1).first->second;
  return group == nullptr ? RE2::FullMatch(text, regex) : RE2::FullMatch(text, regex, group);
}

constexpr auto blackboard_column = R"((?s).*\| ?\d+)";
constexpr auto canvas_column = R"((?s).* \(\d+\))";
constexpr auto moodle_identifier = R"(\D+?(\d+))";

// The last point or comma is the decimal one.
std::optional<double> read_number(std::string text) {
  const std::size_t point = text.find_last_of(".,");
  const bool thousands = point != std::string::npos && text.size() - point == 4 && text[point] == ',';
  if (point != std::string::npos && !thousands) text[point] = '!';
  std::erase_if(text, [](char c) { return c == '.' || c == ','; });
  return parse_number<double>(replace_all(text, "!", "."));
}

std::string letters_and_digits(std::string_view text) {
  std::string kept = lower(text);
  std::erase_if(kept, [](char c) { return is_ascii(c) && !is_alphanumeric(c); });
  return kept;
}

std::string title_in(const std::string& header) {
  std::string title;
  return matches(header, R"((?s)(.*?)\s*(?:\[[^\[]*\]\s*)?(?:\| ?\d+|\(\d+\)))", &title) ? title : header;
}

}  // namespace

Roster::Roster(const fs::path& path, const std::string& download_lms, const Strings& titles,
               const std::string& column)
    : file_(path),
      extension_(path.has_extension() ? extension_of(file_) : ".csv"),
      sheet_(read_file(path, 64 * megabyte), file_) {
  constexpr std::size_t most_rows_above_header = 10;
  while (header_row_ < std::min(sheet_.rows().size(), most_rows_above_header) && !recognise()) ++header_row_;
  if (lms_.empty()) {
    fail(
        "{}:1: this is not a grade sheet of Blackboard (with a Username column), Canvas (ID) or Moodle "
        "(Identifier); download it from the LMS",
        file_);
  }
  if (download_lms != "folder" && download_lms != lms_) {
    fail(
        "{}:{}: this sheet is from {}, but the submissions are from {}; give the sheet of the same "
        "assignment",
        file_, header().line, lms_, download_lms);
  }
  choose_grade_column(titles, column);
  refuse_scale();
}

std::optional<std::size_t> Roster::column_called(std::initializer_list<std::string_view> names) const {
  for (std::size_t i = 0; i < header().cells.size(); ++i) {
    if (has(names, lower(header().at(i)))) return i;
  }
  return std::nullopt;
}

// Headers may be translated, in which case a sheet is known by its shape.
bool Roster::recognise() {
  const Strings& cells = header().cells;
  const bool has_column_ids = std::ranges::any_of(
      cells, [](const std::string& cell) { return matches(std::string(trim(cell)), blackboard_column); });
  const bool has_participants = header_row_ + 1 < sheet_.rows().size() && cells.size() >= 5 &&
                                !header().at(1).empty() &&
                                matches(sheet_.rows()[header_row_ + 1].at(0), moodle_identifier);
  if (const auto identifier = column_called({"identifier"})) {
    std::tie(lms_, key_column_) = std::pair("moodle", *identifier);
  } else if (const auto user = column_called({"username"}); user || (has_column_ids && cells.size() > 3)) {
    std::tie(lms_, key_column_) = std::pair("blackboard", user.value_or(2));
  } else if (const auto id = column_called({"id"}); id && *id > 0) {
    std::tie(lms_, key_column_) = std::pair("canvas", *id);
  } else if (has_participants) {
    lms_ = "moodle";
  }
  return !lms_.empty();
}

void Roster::choose_grade_column(const Strings& titles, const std::string& wanted) {
  std::vector<std::size_t> candidates;
  for (std::size_t i = 0; i < header().cells.size(); ++i) {
    const std::string text = header().at(i);
    const bool is_grade = lms_ == "moodle"
                              ? one_of(lower(text), {"grade", "bewertung", "note", "calificación", "cijfer",
                                                     "nota", "valutazione", "karakter"})
                              : matches(text, lms_ == "canvas" ? canvas_column : blackboard_column);
    if (is_grade) candidates.push_back(i);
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
  if (chosen.size() != 1 || chosen.front() == key_column_) {
    Strings names;
    for (const std::size_t i : candidates) names.push_back(in_quotes(header().at(i), 100));
    fail("{}:{}: {}; name it with --column{}", file_, header().line,
         wanted.empty() ? "it is not clear which column the marks go in"
                        : fmt::format("no single column is called {}", in_quotes(wanted)),
         names.empty() ? "" : ", from " + join(names, ", "));
  }
  grade_column_ = chosen.front();
}

std::string Roster::key_of(const Sheet::Row& row) const {
  std::string key = row.at(key_column_);
  if (lms_ == "moodle" && !matches(row.at(key_column_), moodle_identifier, &key)) return "";
  return key;
}

std::optional<double> Roster::points_for(const Sheet::Row& row) const {
  if (lms_ == "moodle")
    return read_number(row.at(column_called({"maximum grade"}).value_or(grade_column_ + 1)));
  if (lms_ == "blackboard") {
    std::string points;
    return matches(column_title(), R"((?s).*\[\D*(\d[\d.,]*)[^\[]*\] ?\| ?\d+)", &points)
               ? read_number(points)
               : std::nullopt;
  }
  // Canvas's "Points Possible" is among the rows without an ID that follow the header.
  for (std::size_t i = header_row_ + 1; i < sheet_.rows().size() && key_of(sheet_.rows()[i]).empty(); ++i) {
    if (const auto points = read_number(sheet_.rows()[i].at(grade_column_))) return points;
  }
  return std::nullopt;
}

bool Roster::uses_decimal_comma() const {
  for (const Sheet::Row& row : sheet_.rows()) {
    for (const std::string& cell : row.cells) {
      if (matches(cell, R"(\d+[.,]\d\d?)")) return contains(cell, ",");
    }
  }
  return sheet_.separator() == ';';
}

void Roster::refuse_scale() const {
  if (lms_ == "moodle" && column_called({"scale"}) && !column_called({"maximum grade"}))
    fail(
        "{}:{}: this assignment is graded on a scale, which takes no numbers; set its grade type to Point in "
        "Moodle, and download the sheet again",
        file_, header().line);
}

std::string Roster::team_of(const Sheet::Row& row) const {
  const auto column = lms_ == "moodle"
                          ? column_called({"group", "gruppe", "groupe", "grupo", "groep", "gruppo"})
                          : std::nullopt;
  // In a name from the zip, an underscore has become a space.
  return column ? replace_all(row.at(*column), "_", " ") : "";
}

bool Roster::is_locked(const Sheet::Row& row) const {
  const auto column = column_called({"grade can be changed"});
  return column && lower(row.at(*column)) == "no";
}

FilledRoster Roster::fill(const Marks& marks) const {
  // The number in a team's file names is not a participant's, though it may be the same as one.
  std::set<std::string> team_names;
  for (const Sheet::Row& row : sheet_.rows()) team_names.insert(team_of(row));
  std::map<std::string, std::string> teams;
  for (const auto& [student, mark] : marks) {
    if (!mark.name.empty() && team_names.contains(mark.name)) teams[mark.name] = student;
  }
  const auto mark_for = [&](const Sheet::Row& row) {
    if (const auto team = teams.find(team_of(row)); team != teams.end()) return marks.find(team->second);
    const auto own = marks.find(key_of(row));
    return own == marks.end() || teams.contains(own->second.name) ? marks.end() : own;
  };

  FilledRoster filled;
  std::vector<std::pair<std::size_t, std::string>> values;
  std::set<std::string> listed;
  const bool comma = uses_decimal_comma();
  for (std::size_t i = header_row_ + 1; i < sheet_.rows().size(); ++i) {
    const Sheet::Row& row = sheet_.rows()[i];
    const std::string key = key_of(row);
    if (key.empty()) continue;
    const auto found = mark_for(row);
    if (found == marks.end()) {
      std::string name = row.at(key_column_ == 0 ? 1 : 0);
      if (first_invalid_utf8(name)) name = convert(name, "CP1252").value_or(name);
      filled.without_submission.push_back(name.empty() ? key : fmt::format("{} ({})", key, name));
      continue;
    }
    const auto& [student, mark] = *found;
    listed.insert(student);
    if (one_of(row.at(grade_column_), {"EX", "N/A", "Exempt"})) {
      filled.excused.push_back(key);
    } else if (is_locked(row)) {
      filled.locked.push_back(key);
    } else if (mark.score) {
      const double points = points_for(row).value_or(0);
      const std::string text = fmt::format(
          "{:.2f}", points > 0 && mark.max_score > 0 ? *mark.score / mark.max_score * points : *mark.score);
      if (const auto before = read_number(row.at(grade_column_)); before && before != read_number(text))
        filled.replaced.push_back(key);
      values.emplace_back(i, comma ? replace_all(text, ".", ",") : text);
    }
  }
  for (const auto& [student, mark] : marks) {
    if (!listed.contains(student)) filled.not_on_roster.push_back(student);
  }
  filled.bytes = sheet_.with_column(grade_column_, values);
  return filled;
}

}  // namespace grader
