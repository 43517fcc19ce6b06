#pragma once

// Making out a grade sheet: whose it is, where its header is, and where the marks go.

#include "classroom/lms/lms.hpp"

namespace grader {

struct KnownSheet {
  const Lms* lms = nullptr;
  GradeSheet grades;
};

KnownSheet recognise_sheet(const std::string& file, std::string_view bytes);

struct ColumnWanted {
  // The user's own choice, if any.
  std::string chosen;
  std::string title_of_download;
  std::string title_of_suite;
};

std::size_t grade_column_of(const std::string& file, const KnownSheet& sheet, const ColumnWanted& wanted);

}  // namespace grader
