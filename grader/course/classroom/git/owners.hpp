#pragma once

// Whose each clone in a folder is.

#include "classroom/git/sheets.hpp"
#include "classroom/intake.hpp"

namespace grader {

struct CloneOwner {
  std::string student;
  std::string full_name;
  // The folder's name, less the prefix.
  std::string user;
  fs::path folder;
  // Further folders that are certainly theirs too.
  Strings twins;
  // Why it is not sure that this is a student, and no other's second clone.
  std::string query;
  std::vector<RecordedRow> recorded;
  // Only those rows tell of them.
  bool is_absent = false;
};

// In the order of a roll, which is told of all that is nobody's.
std::vector<CloneOwner> owners_of_clones(const fs::path& path, const IntakeOptions& options, Roll& roll);

}  // namespace grader
