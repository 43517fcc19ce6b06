#pragma once

// A build for trials runs the program many times in one launch: as it is, and then once for each tweak.
// It is given these files:
//   .grader-trials   "MOST-STEPS MOST-OUTPUT WATCH-UNTIL FILE", then a tweak's number on each line
//   .grader-typed    the input
//   .grader-tweaks   only where there is no switchboard: JSON of each file's `where`, and each tweak's new
//   lines
// It leaves these:
//   .grader-tried    for each run, "NUMBER STATUS OUTPUT-SIZE FILE-SIZE\n", the output, and what FILE held
//   .grader-steps    for the first run, "WHERE OFFSET" or "WHERE OFFSET NAME VALUE" on each line, then "end"
//   if that is all
// STATUS is -1 for a run that crashed or was stopped. WATCH-UNTIL is -1 if no steps are wanted.
// A tweak gets ten times the steps of the first run, and at least a hundredth of MOST-STEPS.

#include "repair/search.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

RunRequest request_for_trials(const Round& round, const std::vector<Proposal>& proposals,
                              const Submission& submission, const Build& build);

Trials read_trials(const FileSet& left, const Round& round, const Submission& submission, const Build& build);

}  // namespace grader
