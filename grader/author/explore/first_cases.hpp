#pragma once

// Cases for a reference that has none yet. Each has been run on it, and expects what it did.

#include "examine/examiner.hpp"

namespace grader {

// Gives an examiner whose suite has the reference and these cases.
using OpenWith = std::function<std::unique_ptr<Examiner>(std::vector<Case>)>;

// How much is tried. These are counts, so that every machine writes the same suite.
struct Effort {
  std::size_t dialogues;
  std::size_t calls_of_each;
  std::size_t calls;
  // Mutants that are tried at all, and those that get a build of their own.
  std::size_t mutants;
  std::size_t builds;
};

Effort effort_for(const Language& language);

struct FirstCases {
  // A few that show the ordinary use, and many that may close a hole which those leave.
  std::vector<Case> examples;
  std::vector<Case> spares;
};

FirstCases first_dialogues(const OpenWith& open, const Effort& effort);

struct FirstCalls : FirstCases {
  // The functions for which no arguments were found.
  Strings left_out;
};

FirstCalls first_calls(const OpenWith& open, const Submission& reference, const Effort& effort);

}  // namespace grader
