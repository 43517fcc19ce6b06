#pragma once

#include "explain/fault.hpp"
#include "judge/judge.hpp"
#include "judge/prompts.hpp"
#include "source/source_file.hpp"

namespace grader {

// The first difference, in stdout or in one of the expected files.
struct Divergence {
  std::size_t offset = 0;
  int line = 1;
  int column = 1;
  std::string expected;
  std::string actual;
  Fault fault;
};

// A case, its run, and what seems to have gone wrong in it.
struct CaseStory {
  // If a loose case failed, this is the ordinary one that it was compared as.
  Case wanted;
  Transcript actual;
  Verdict verdict = Verdict::not_run;
  std::optional<Divergence> divergence;
  // There is at least one for any verdict but pass and not-run.
  std::vector<Fault> faults;
  // The statement behind the divergence, or behind a crash.
  std::optional<SourceLine> source;
  // Why it has no verdict, in words. The report fills this in.
  std::string doubt;
  // What was not compared. The faults' offsets are in the whole output all the same.
  Cuts prompts;

  [[nodiscard]] bool passed() const { return verdict == Verdict::pass; }
};

// Its input has no final newline, so a program meets the end of input in merely finishing that line.
inline bool ends_within_a_line(const Case& wanted) {
  return wanted.exact_input && !wanted.exact_input->empty() && !wanted.exact_input->ends_with('\n');
}

Divergence divergence_at(const Fault& fault, std::string_view expected, std::string_view actual, Position at);

// For a fault that was found in an output less these.
void restore_offsets(Fault& fault, const Cuts& prompts);

// The verdict is the judge's, and is only told here.
CaseStory story_of(const Case& wanted, const Transcript& actual, Verdict verdict);

}  // namespace grader
