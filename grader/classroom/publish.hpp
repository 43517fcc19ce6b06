#pragma once

#include "classroom/roster.hpp"
#include "store/results_folder.hpp"

namespace grader {

struct Published {
  // A few lines for the instructor.
  std::string summary;
  bool everyone_graded = true;
};

// Writes results.json, grades.csv, feedback/, index.html and the roster from the saved evidence alone, so a
// single run, a resumed one and a merge all give the same files. `roster` may be null.
Published publish(const ResultsFolder& folder, Manifest manifest, const Roster* roster, unsigned jobs);

// The students of the manifest's own shard.
std::vector<Handin> handins_in(const Manifest& manifest);

}  // namespace grader
