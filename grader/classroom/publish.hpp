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
// single run, a resumed one and a merge all give the same files.
class Publication {
 public:
  Publication(const ResultsFolder& folder, Manifest manifest);
  Publication(const Publication&) = delete;
  Publication& operator=(const Publication&) = delete;
  ~Publication();

  // From any thread, with the record that was saved. It spares reading that again.
  void add(const Handin& handin, Record record);

  // `roster` may be null.
  Published finish(const Roster* roster, unsigned jobs);

 private:
  struct State;

  const ResultsFolder& folder_;
  std::unique_ptr<State> state_;
};

// The students of the manifest's own shard.
std::vector<Handin> handins_in(const Manifest& manifest);

}  // namespace grader
