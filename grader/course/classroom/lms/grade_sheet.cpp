#include "classroom/lms/grade_sheet.hpp"

#include <cmath>

#include "text/unicode.hpp"

namespace grader {

std::optional<std::size_t> GradeSheet::column_called(std::initializer_list<std::string_view> names) const {
  for (std::size_t i = 0; i < width(); ++i) {
    if (has(names, folded(header().at(i)))) return i;
  }
  return std::nullopt;
}

std::vector<std::size_t> GradeSheet::columns_where(bool (*fits)(const std::string& title)) const {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < width(); ++i) {
    if (fits(header().at(i))) columns.push_back(i);
  }
  return columns;
}

TitledColumns GradeSheet::columns_matching(const RE2& pattern) const {
  TitledColumns columns;
  for (std::size_t i = 0; i < width(); ++i) {
    if (std::string title; RE2::FullMatch(header().at(i), pattern, &title)) columns.emplace_back(i, title);
  }
  return columns;
}

std::vector<std::size_t> GradeSheet::keyed_rows() const {
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < sheet.rows().size(); ++i) {
    if (!cell(i, key_column).empty() && cell(i, key_column) != header().at(key_column)) rows.push_back(i);
  }
  return rows;
}

bool GradeSheet::uses_decimal_comma() const {
  static const RE2 decimal(R"(\d[\d.,]*([.,])\d\d?)", RE2::Latin1);
  for (std::size_t row = header_row; row < sheet.rows().size(); ++row) {
    for (std::size_t column = 0; column < width(); ++column) {
      if (std::string sign; RE2::FullMatch(cell(row, column), decimal, &sign)) return sign == ",";
    }
  }
  return sheet.separator() == ';';
}

std::optional<double> GradeSheet::grouped_number(std::string text) const {
  static const RE2 grouped(R"([1-9]\d?\d?[.,]\d{3})", RE2::Latin1);
  if (RE2::FullMatch(text, grouped)) {
    // A spreadsheet with decimal commas may or may not have rewritten this number.
    if (uses_decimal_comma()) return std::nullopt;
    std::erase(text, ',');
  }
  return number_in_cell(std::move(text));
}

std::optional<double> number_in_cell(std::string text) {
  if (const std::size_t point = text.find_last_of(".,"); point != std::string::npos) text[point] = '!';
  std::erase_if(text, [](char c) { return c == '.' || c == ','; });
  const auto number = parse_number<double>(replace_all(text, "!", "."));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace grader
