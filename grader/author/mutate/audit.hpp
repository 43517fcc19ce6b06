#pragma once

#include <ostream>

#include "examine/examiner.hpp"
#include "source/source_file.hpp"

namespace grader {

// A faulty version of the reference that passes the whole suite.
struct Survivor {
  SourceLine source;
  std::size_t column = 0;
  std::string change;
  // A case that tells it from the reference, which proves a hole in the suite.
  std::optional<Case> proof;
};

struct Audit {
  std::size_t mutants = 0;
  std::vector<Survivor> survivors;
  // How many different dialogues each survivor was put through.
  std::size_t dialogues = 0;
  // Nothing when the reference's language does not let us see.
  std::optional<std::vector<SourceLine>> unreached;
  // The cases on which the reference does not always do the same. If there are any, no mutant is tried.
  Strings unsteady;

  [[nodiscard]] std::size_t caught() const { return mutants - survivors.size(); }
};

Audit audit(Examiner& examiner, std::ostream& progress);

std::optional<std::vector<SourceLine>> unreached_lines(Examiner& examiner);

}  // namespace grader
