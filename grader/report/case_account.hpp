#pragma once

#include "report/result.hpp"

namespace grader {

// What the pages say of one case: why it did not pass, and what it earned.

// It points into a Result.
struct CaseFault {
  const Fault* fault = nullptr;
  // The item that would put a price on it. Empty if that is not known.
  std::string item;
  const SourceLine* source = nullptr;
};

// The one that cost the points comes first, and slips last. One that only follows from another is left out.
std::vector<CaseFault> faults_to_tell(const Result& result, std::size_t index);
// Those of them that a dialogue is to point at: slips only where there is nothing worse.
std::vector<const Fault*> faults_to_mark(const std::vector<CaseFault>& told);

bool has_no_verdict(const Result& result, std::size_t index);

struct CasePoints {
  // Nothing for a case with no verdict that nobody has decided.
  std::optional<double> score;
  // Why, unless the verdict says it all.
  std::string reason;
};

CasePoints points_for(const Case& wanted, std::size_t index, const Marks& marks, bool is_undecided);

// What kept a part of a program from being run, though the rest was. Empty if nothing did.
std::string word_unbuilt_parts(const Result& result, const Evidence& evidence);

}  // namespace grader
