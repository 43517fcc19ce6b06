#pragma once

#include "classroom/results_folder.hpp"
#include "classroom/roster.hpp"

namespace grader {

struct Published {
  // A few lines for the instructor.
  std::string summary;
  bool everyone_graded = true;
};

// Writes results.json, grades.csv, feedback/, index.html and the roster from the saved records alone, so a
// single run, a resumed one and a merge all give the same files. `roster` may be null.
Published publish(const ResultsFolder& folder, Json manifest, const Roster* roster);

// The students of the manifest's own shard.
Strings students_in(const Json& manifest);

}  // namespace grader
