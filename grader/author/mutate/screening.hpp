#pragma once

#include "examine/examiner.hpp"
#include "mutate/mutations.hpp"

namespace grader {

struct Mutant {
  Mutation mutation;
  bool builds = false;
  bool is_caught = false;
  // Kept only for a survivor.
  std::unique_ptr<Subject> subject;
};

// Tries the mutants on some cases in one build of them all, and marks those that print something wrong. Each
// of the rest needs a build of its own.
void screen_mutants(Examiner& examiner, const Submission& reference, std::vector<Mutant>& mutants);

}  // namespace grader
