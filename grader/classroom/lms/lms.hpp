#pragma once

#include "classroom/archive.hpp"
#include "classroom/sheet.hpp"
#include "model/roll.hpp"

namespace grader {

// All that the grader knows of one LMS: how it names what students hand in, and how its grade sheet is laid
// out.

// What an entry's name says about it.
struct Claim {
  std::string student;
  std::string full_name;
  // Attempts are in the order of this text.
  std::string attempt;
  // The name that the student gave the file.
  std::string file;
  std::optional<Instant> handed_in;
  std::optional<bool> late;
  bool is_receipt = false;
  // The file stands for its student, under their name.
  bool renamed = false;
  // A number for the upload, which grows with time.
  long long upload = 0;
};

// One for each entry; nothing for an entry whose name does not fit.
using Claims = std::vector<std::optional<Claim>>;

struct Download {
  std::string lms;  // or "folder"
  std::string assignment;
  Claims claims;
};

// The entries of a download, with their names less any folder around them all.
struct Entries {
  const Strings& names;
  const std::vector<Entry>& entries;
  const Spool& spool;
  // The file that students were asked for, if the suite says.
  const std::string& asked;
};

// A grade sheet, as far as it has been made out.
struct GradeSheet {
  Sheet sheet;
  std::size_t header_row = 0;
  std::size_t key_column = 0;
  std::size_t grade_column = 0;

  [[nodiscard]] const Sheet::Row& header() const { return sheet.rows()[header_row]; }
  [[nodiscard]] std::optional<std::size_t> column_called(std::initializer_list<std::string_view> names) const;
};

// The last point or comma is the decimal one.
std::optional<double> number_in_cell(std::string text);

struct Lms {
  std::string name;
  // Its name as people write it, with the column that its sheets are known by.
  std::string described;

  std::optional<Claim> (*claim_of)(const std::string& name) = nullptr;
  // Optional: whether names that fit may all the same not be its own, and what only all the entries together
  // tell.
  bool (*is_doubtful)(const Claims&) = nullptr;
  void (*settle)(Download&, const Entries&) = nullptr;

  // The column of its keys, if this header row is one of its own. Headers may be translated, so where no LMS
  // knows a sheet by name, each is asked again `by_shape`.
  std::optional<std::size_t> (*key_column)(const GradeSheet&, bool by_shape) = nullptr;
  bool (*is_grade_column)(const std::string& title) = nullptr;
  std::optional<double> (*points_for)(const GradeSheet&, const Sheet::Row&) = nullptr;
  // Optional: a row's key if that is not the whole cell, its team, whether it is locked, and why the sheet
  // takes no marks.
  std::string (*key_in)(const std::string& cell) = nullptr;
  std::string (*team_of)(const GradeSheet&, const Sheet::Row&) = nullptr;
  bool (*is_locked)(const GradeSheet&, const Sheet::Row&) = nullptr;
  std::string (*refusal)(const GradeSheet&) = nullptr;
};

const std::vector<Lms>& known_lms();

}  // namespace grader
