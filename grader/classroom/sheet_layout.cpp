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

using Columns = std::vector<std::pair<std::size_t, std::string>>;

Columns called(Columns columns, const std::string& title) {
  const std::string plain = letters_and_digits(title);
  std::erase_if(columns, [&](const auto& column) {
    return plain.empty() || letters_and_digits(column.second) != plain;
  });
  return columns;
}

Columns chosen_by_user(const GradeSheet& grades, const Columns& candidates, const std::string& chosen) {
  Columns columns;
  for (std::size_t i = 0; i < grades.width(); ++i) {
    const std::string header = grades.header().at(i);
    if (folded(header) == folded(chosen) || header.ends_with("|" + chosen) ||
        header.ends_with("(" + chosen + ")"))
      columns.emplace_back(i, header);
  }
  for (const auto& column : columns.empty() ? candidates : Columns{}) {
    if (folded(column.second) == folded(chosen)) columns.push_back(column);
  }
  return columns;
}

// As "Lab 1" and "lab-2" do.
bool differ_only_in_number(const std::string& a, const std::string& b) {
  const auto letters = [](const std::string& title) {
    std::string kept = letters_and_digits(title);
    std::erase_if(kept, is_digit);
    return kept;
  };
  const auto first = parse_number<long long>(digits_in(a));
  const auto second = parse_number<long long>(digits_in(b));
  return letters(a) == letters(b) && first && second && first != second;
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
  const Columns candidates = sheet.lms->grade_columns(grades);
  Columns columns = wanted.chosen.empty() ? called(candidates, wanted.title_of_download)
                                          : chosen_by_user(grades, candidates, wanted.chosen);
  std::string cause = fmt::format("no single column is called {}", in_quotes(wanted.chosen));
  if (wanted.chosen.empty()) cause = "it is not clear which column the marks go in";
  if (wanted.chosen.empty() && columns.empty()) {
    columns = candidates.size() == 1 ? candidates : called(candidates, wanted.title_of_suite);
    // Some downloads know their assignment only by an ID.
    const std::string own = digits_in(wanted.title_of_download);
    const std::string other = columns.size() == 1 ? digits_in(columns.front().second) : "";
    if (own != wanted.title_of_download && !own.empty() && !other.empty() && own != other) {
      cause = fmt::format("the download is of {}, and no column is called that",
                          in_quotes(wanted.title_of_download));
      columns.clear();
    }
    if (columns.size() == 1 && differ_only_in_number(columns.front().second, wanted.title_of_suite)) {
      cause = fmt::format("the suite is {}, and no column is called that", in_quotes(wanted.title_of_suite));
      columns.clear();
    }
  }
  if (columns.size() == 1 && columns.front().first != grades.key_column) return columns.front().first;
  Strings names;
  for (const auto& [column, title] : candidates) names.push_back(in_quotes(grades.header().at(column), 100));
  fail("{}:{}: {}; {}", file, grades.header().line, cause,
       names.empty() ? fmt::format("none is like one that takes points in {}, so download the sheet with "
                                   "one, or name it with --column",
                                   sheet.lms->title)
                     : "name it with --column, from " + join(names, ", "));
}

}  // namespace grader
