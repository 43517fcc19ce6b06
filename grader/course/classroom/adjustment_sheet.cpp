#include "classroom/adjustment_sheet.hpp"

#include "report/class_reports.hpp"
#include "text/error.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::array column_names{"student", "item", "value", "comment", "by"};
constexpr std::array column_members{&Adjustment::student, &Adjustment::item, &Adjustment::value,
                                    &Adjustment::comment, &Adjustment::by};
constexpr std::string_view new_sheet = "\uFEFFstudent,item,value,comment,by\r\n";

bool is_blank_sheet(std::string_view bytes) { return trim(decode(bytes).text).empty(); }

std::string cell_of(const Sheet::Row& row, std::size_t column) {
  std::string text(trim(replace_all(replace_all(row.at(column), "\u00a0", " "), "\r\n", "\n")));
  return text.starts_with('\'') && starts_a_formula(text.substr(1)) ? text.substr(1) : text;
}

}  // namespace

AdjustmentSheet::AdjustmentSheet(std::string_view bytes, const std::string& file)
    : file_(file), sheet_("", file) {
  // A title above the header may be full of another separator.
  for (const char separator : {',', ';', '\t'}) {
    sheet_ = Sheet(is_blank_sheet(bytes) ? new_sheet : bytes, file, separator);
    if (find_header()) return;
  }
  fail("{}:1: there is no header; make the first row student,item,value,comment,by", file);
}

bool AdjustmentSheet::find_header() {
  for (first_row_ = 1; first_row_ <= sheet_.rows().size(); ++first_row_) {
    const Sheet::Row& row = sheet_.rows()[first_row_ - 1];
    Strings titles;
    for (std::size_t i = 0; i < row.cells.size(); ++i) titles.push_back(lower(cell_of(row, i)));
    if (!has(titles, "student") || !has(titles, "item") || !has(titles, "value")) continue;
    width_ = titles.size();
    // One that it lacks is after the others.
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const auto found = std::ranges::find(titles, column_names.at(i));
      columns_.at(i) = found == titles.end() ? width_++ : static_cast<std::size_t>(found - titles.begin());
    }
    return true;
  }
  return false;
}

std::vector<Adjustment> AdjustmentSheet::rows() const {
  std::vector<Adjustment> rows;
  for (std::size_t index = first_row_; index < sheet_.rows().size(); ++index) {
    const Sheet::Row& row = sheet_.rows()[index];
    Adjustment read;
    for (std::size_t i = 0; i < columns_.size(); ++i)
      read.*column_members.at(i) = cell_of(row, columns_.at(i));
    if (read == Adjustment{}) continue;
    for (std::size_t i = width_; i < row.cells.size(); ++i) {
      if (!row.at(i).empty())
        fail("{}:{}: this row has more cells than the header; put quotes around a cell that holds {}", file_,
             row.line, in_quotes(std::string(1, sheet_.separator())));
    }
    if (static const RE2 split_number(R"(-?\d+,\d\d?)");
        sheet_.separator() == ',' && read.by.empty() &&
        RE2::FullMatch(read.value + "," + read.comment, split_number))
      fail("{}:{}: is that {}.{}, or {} with a comment? Write a decimal point, or a comment in words", file_,
           row.line, read.value, read.comment, read.value);
    read.line = row.line;
    rows.push_back(std::move(read));
  }
  return rows;
}

Strings AdjustmentSheet::cells_for(const Adjustment& row) const {
  Strings cells(width_);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const std::string& text = row.*column_members.at(i);
    cells[columns_.at(i)] = starts_a_formula(text) && !parse_number<double>(text) ? "'" + text : text;
  }
  // A spreadsheet that separates by semicolons would take 7.5 for a date.
  if (std::string& value = cells[columns_[2]]; sheet_.separator() == ';' && parse_number<double>(value))
    value = replace_all(value, ".", ",");
  return cells;
}

std::string AdjustmentSheet::with_rows(const std::vector<Adjustment>& added) const {
  std::vector<Strings> rows;
  for (const Adjustment& row : added) rows.push_back(cells_for(row));
  return sheet_.with_rows(rows);
}

}  // namespace grader
