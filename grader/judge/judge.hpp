#pragma once

#include <array>

#include "model/suite.hpp"

namespace grader {

enum class Verdict { pass, wrong_output, wrong_exit, crash, time_limit, memory_limit, output_limit, not_run };

inline std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"pass",       "wrong-output", "wrong-exit",   "crash",
                             "time-limit", "memory-limit", "output-limit", "not-run"};
  return names.at(static_cast<std::size_t>(verdict));
}

struct Outcome {
  Verdict verdict = Verdict::not_run;
  // It is wrong output, and would pass under the cosmetic comparison.
  bool only_cosmetic = false;

  [[nodiscard]] bool can_earn() const { return verdict == Verdict::pass || only_cosmetic; }
};

// Finding out whether it is only cosmetic takes most of the time.
Outcome judge(const Case& wanted, const Transcript& actual, bool with_cosmetic = true);
// Quicker than judge() for a run that fails.
bool passes(const Case& wanted, const Transcript& actual);

// Whether the run was ended by a signal, a limit, or an exception that the case does not allow.
bool ended_badly(const Case& wanted, const Transcript& actual);

// Whether a snippet returned the value, or raised the exception, that the case expects.
bool result_matches(const Case& wanted, const Transcript& actual);

// Whether all that is expected has been printed, cosmetic slips aside.
bool has_printed_all(const Case& wanted, const Transcript& so_far);

// False only if a run that starts like this earns nothing, whatever follows.
bool can_still_earn(const Case& wanted, const Transcript& so_far);

}  // namespace grader
