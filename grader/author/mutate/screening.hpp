#pragma once

#include "examine/examiner.hpp"
#include "mutate/mutations.hpp"
#include "repair/search.hpp"

namespace grader {

struct Mutant {
  Mutation mutation;
  bool builds = false;
  bool is_caught = false;
  // Kept only for a survivor.
  std::unique_ptr<Subject> subject;
};

// A trial that was stopped may only have been slow, so it counts if what it had printed was wrong already.
bool prints_wrongly(const Case& wanted, const Transcript& trial);

std::unique_ptr<Subject> mutated(Examiner& examiner, const Submission& reference, const Mutation& mutation);
// Nothing if it does not build.
std::optional<bool> passes_within(Subject& mutant, const Case& wanted, Milliseconds patience);

// Runs the rounds, whose proposals are those of these mutations. One in a function that a case never enters
// is not run on it, and does as the unchanged program does.
std::vector<Trials> try_where_reached(const Bench& bench, const std::vector<Round>& rounds,
                                      const std::vector<const Mutation*>& mutations);

// Tries the mutants on some cases in one build of them all, and marks those that print something wrong. Each
// of the rest needs a build of its own.
void screen_mutants(Examiner& examiner, const Submission& reference, std::vector<Mutant>& mutants);

}  // namespace grader
