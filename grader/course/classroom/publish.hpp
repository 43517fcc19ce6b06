#pragma once

#include "classroom/markbook.hpp"
#include "classroom/roster.hpp"

namespace grader {

struct Published {
  // A few lines for the instructor.
  std::string summary;
  bool everyone_graded = true;
  // Of people's own edits that were set aside or lost, and of a folder left open. The summary ends with them.
  Strings notices;
  Manifest manifest;
};

// Empty if there is none.
std::string adjustments_in(const fs::path& folder);

std::string read_roster(const fs::path& file);

// The marks have moved on since a roster was filled in.
bool has_stale_upload(const Manifest& manifest);

std::string word_open_folder(const fs::path& path);

// Writes results.json, grades.csv, feedback/, index.html and the roster from the write-ups and
// adjustments.csv alone, so a single run, a resumed one, a merge and a review all give the same files.
// `roster` may be null. What the same run published before is not compared with.
Published publish(const ResultsFolder& folder, const Markbook& book, const Roster* roster, unsigned jobs,
                  bool is_the_same_run = false);

}  // namespace grader
