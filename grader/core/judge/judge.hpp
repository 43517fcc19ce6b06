#pragma once

#include "model/grounds.hpp"
#include "model/suite.hpp"

namespace grader {

struct Outcome {
  Verdict verdict = Verdict::not_run;
  // It is wrong output, and would pass under the cosmetic comparison.
  bool only_cosmetic = false;

  [[nodiscard]] bool can_earn() const { return verdict == Verdict::pass || only_cosmetic; }
};

Outcome judge(const Case& wanted, const Transcript& actual);
// Quicker than judge() for a run that fails.
bool passes(const Case& wanted, const Transcript& actual);

// Of a case whose expected output is known.
bool passes_by_doing_nothing(const Case& wanted);

// Whether the run was ended by a signal, a limit, or an exception that the case does not allow.
bool ended_badly(const Case& wanted, const Transcript& actual);

// It should still have been waiting for a line.
bool ended_too_soon(const Case& wanted, const Transcript& actual);

// Whether a snippet ran to its end and returned the value that the case expects, or raised the exception.
bool result_matches(const Case& wanted, const Transcript& actual);

// Whether all that is expected has been printed, cosmetic slips aside.
bool has_printed_all(const Case& wanted, const Transcript& so_far);

// False only if a run that starts like this earns nothing, whatever follows.
bool can_still_earn(const Case& wanted, const Transcript& so_far);

}  // namespace grader
