#pragma once

// The sheets that say whose a clone is, and what was in it when.

#include <map>

#include "classroom/lms/grade_sheet.hpp"
#include "os/files.hpp"

namespace grader {

// From a cell in which someone may have written "@ada" or the address of their page.
std::string user_name_in(const std::string& cell);
// One with a title such as "GitHub username".
std::optional<std::size_t> user_name_column(const GradeSheet& sheet);

struct NamedUser {
  std::string student;
  std::string full_name;
};
// By user name, in one letter case.
using UserNames = std::map<std::string, NamedUser>;

// GitHub Classroom's roster, or an LMS's sheet with a column of user names.
UserNames read_user_names(const fs::path& file);

// It has a commit, a time, or both.
struct RecordedRow {
  // As it was written.
  std::string whose;
  std::string commit;
  std::optional<Instant> time;
  std::string time_text;
  // "FILE:LINE"
  std::string place;
};

std::vector<RecordedRow> read_recorded(const fs::path& file);

}  // namespace grader
