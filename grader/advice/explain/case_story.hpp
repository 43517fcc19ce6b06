#pragma once

#include "explain/fault.hpp"
#include "judge/judge.hpp"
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

  [[nodiscard]] bool passed() const { return verdict == Verdict::pass; }
};

Divergence divergence_at(const Fault& fault, std::string_view expected, std::string_view actual, Position at);

// The verdict is the judge's, and is only told here.
CaseStory story_of(const Case& wanted, const Transcript& actual, Verdict verdict);

}  // namespace grader
