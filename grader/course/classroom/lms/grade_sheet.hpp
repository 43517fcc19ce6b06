#pragma once

#include <re2/re2.h>

#include "classroom/sheet.hpp"
#include "model/roll.hpp"

namespace grader {

using TitledColumns = std::vector<std::pair<std::size_t, std::string>>;

// A grade sheet, as far as it has been made out.
struct GradeSheet {
  Sheet sheet;
  std::size_t header_row = 0;
  std::size_t key_column = 0;
  std::size_t grade_column = 0;

  [[nodiscard]] const Sheet::Row& header() const { return sheet.rows()[header_row]; }
  [[nodiscard]] std::size_t width() const { return header().cells.size(); }
  [[nodiscard]] std::string cell(std::size_t row, std::size_t column) const {
    return sheet.rows()[row].at(column);
  }
  // The names are in small letters.
  [[nodiscard]] std::optional<std::size_t> column_called(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] std::vector<std::size_t> columns_where(bool (*fits)(const std::string& title)) const;
  // The title of each is the pattern's first group.
  [[nodiscard]] TitledColumns columns_matching(const RE2& pattern) const;
  // All that have a key, above the header too, since sorting may move that.
  [[nodiscard]] std::vector<std::size_t> keyed_rows() const;
  [[nodiscard]] bool uses_decimal_comma() const;
  // For an LMS that may group thousands.
  [[nodiscard]] std::optional<double> grouped_number(std::string text) const;
};

// The last point or comma is the decimal one.
std::optional<double> number_in_cell(std::string text);

// One student's row.
struct Seat {
  enum class Hold { none, excused, locked };

  std::size_t row = 0;
  // The LMS's own first. A folder of submissions may be named by any of them.
  Strings keys;
  std::string name;
  std::optional<double> out_of;
  Hold hold = Hold::none;
  std::optional<Instant> handed_in;
  bool is_draft = false;
  // The sheet says that there is work to mark.
  bool has_submitted = false;
  // The LMS gave them longer, and whether they kept to that.
  std::optional<bool> kept_to_an_extension;
};

// What an LMS makes of its sheet, once the column for the marks is chosen.
struct Seating {
  std::vector<Seat> seats;
  // What goes back: these columns of the header, of these rows, and of the rows that get a mark.
  std::vector<std::size_t> columns;
  std::vector<std::size_t> leading_rows;
  // Where a comment goes, as HTML, and a cell that must then have a fixed text.
  std::optional<std::size_t> comment_column;
  std::optional<std::pair<std::size_t, std::string>> comment_format;
  int decimals = 2;
  bool decimal_comma = false;
  // The LMS would pass over a mark that is above the maximum.
  bool is_capped = false;
  // Why the column takes no marks, with the remedy.
  std::string refusal;
};

}  // namespace grader
