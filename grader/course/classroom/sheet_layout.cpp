#include "classroom/sheet_layout.hpp"

#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Sorting can put the header anywhere, but a translated one is looked for only under a few title rows.
const Lms* find_header(GradeSheet& grades, bool by_shape) {
  const std::size_t rows = std::min<std::size_t>(grades.sheet.rows().size(), by_shape ? 20 : 5000);
  for (grades.header_row = 0; grades.header_row < rows; ++grades.header_row) {
    for (const Lms& lms : known_lms()) {
      const auto column = grades.width() > 1 ? lms.key_column(grades, by_shape) : std::nullopt;
      if (!column) continue;
      grades.key_column = *column;
      return &lms;
    }
  }
  return nullptr;
}

std::string digits_in(std::string text) {
  std::erase_if(text, std::not_fn(is_digit));
  return text.erase(0, text.find_first_not_of('0'));
}

TitledColumns called(TitledColumns columns, const std::string& title) {
  const std::string plain = letters_and_digits(title);
  std::erase_if(columns, [&](const auto& column) {
    return plain.empty() || letters_and_digits(column.second) != plain;
  });
  return columns;
}

TitledColumns chosen_by_user(const GradeSheet& grades, const TitledColumns& candidates,
                             const std::string& chosen) {
  TitledColumns columns;
  for (std::size_t i = 0; i < grades.width(); ++i) {
    const std::string header = grades.header().at(i);
    if (folded(header) == folded(chosen) || header.ends_with("|" + chosen) ||
        header.ends_with("(" + chosen + ")"))
      columns.emplace_back(i, header);
  }
  for (const auto& column : columns.empty() ? candidates : TitledColumns{}) {
    if (folded(column.second) == folded(chosen)) columns.push_back(column);
  }
  return columns;
}

// A column is the assignment's only if it has its title. That it is the sheet's only one proves nothing.
TitledColumns chosen_by_title(const TitledColumns& candidates, const ColumnWanted& wanted) {
  // A sheet that is made for one assignment does not name it.
  if (candidates.size() == 1 && candidates.front().second.empty()) return candidates;
  if (TitledColumns columns = called(candidates, wanted.title_of_download); !columns.empty()) return columns;
  // Some downloads know their assignment only by an ID.
  const std::string own = digits_in(wanted.title_of_download);
  const std::string other = digits_in(wanted.title_of_suite);
  const bool is_of_another =
      own != wanted.title_of_download && !own.empty() && !other.empty() && own != other;
  return is_of_another ? TitledColumns{} : called(candidates, wanted.title_of_suite);
}

}  // namespace

KnownSheet recognise_sheet(const std::string& file, std::string_view bytes) {
  std::vector<GradeSheet> readings;
  std::string complaint;
  // A title above the header may be full of another separator.
  for (const char separator : {',', ';', '\t'}) {
    try {
      readings.push_back({Sheet(bytes, file, separator)});
    } catch (const Error& error) {
      complaint = error.what();
    }
  }
  if (const std::string start = lower(decode(bytes).text.substr(0, 100));
      contains(start, "identifier") && contains(start, "github_username") && contains(start, "github_id"))
    fail(
        "{}:1: this is GitHub Classroom's roster, which has no place for marks; give it as --usernames, and "
        "the LMS's sheet as --roster",
        file);
  for (const bool by_shape : {false, true}) {
    for (GradeSheet& grades : readings) {
      if (const Lms* lms = find_header(grades, by_shape)) return {lms, std::move(grades)};
    }
  }
  if (!complaint.empty()) throw Error(complaint);
  Strings systems;
  for (const Lms& lms : known_lms()) systems.push_back(lms.title);
  std::ranges::sort(systems);
  fail(
      "{}:1: no row is the header of a grade sheet from {}, with commas, semicolons or tabs between its "
      "titles; "
      "download the sheet from the LMS",
      file, join(systems, " or "));
}

std::size_t grade_column_of(const std::string& file, const KnownSheet& sheet, const ColumnWanted& wanted) {
  const GradeSheet& grades = sheet.grades;
  const TitledColumns candidates = sheet.lms->grade_columns(grades);
  const TitledColumns columns = wanted.chosen.empty() ? chosen_by_title(candidates, wanted)
                                                      : chosen_by_user(grades, candidates, wanted.chosen);
  if (columns.size() == 1 && columns.front().first != grades.key_column) return columns.front().first;
  const bool has_a_title = !std::ranges::all_of(wanted.title_of_download, is_digit);
  const std::string cause =
      !wanted.chosen.empty()
          ? fmt::format("no single column is called {}", in_quotes(wanted.chosen))
          : fmt::format("the {} is called {}, and no single column is",
                        has_a_title ? "download's assignment" : "suite",
                        in_quotes(has_a_title ? wanted.title_of_download : wanted.title_of_suite));
  Strings names;
  for (const auto& [column, title] : candidates) names.push_back(in_quotes(grades.header().at(column), 100));
  fail("{}:{}: {}; {}", file, grades.header().line, cause,
       names.empty() ? fmt::format("none is like one that takes points in {}, so download the sheet with "
                                   "one, or name it with --column",
                                   sheet.lms->title)
                     : "name it with --column, from " + join(names, ", "));
}

}  // namespace grader
