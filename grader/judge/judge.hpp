#pragma once

#include "judge/fault.hpp"
#include "suite/suite.hpp"

namespace grader {

enum class Verdict { pass, wrong_output, wrong_exit, crash, time_limit, memory_limit, output_limit, not_run };

inline std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"pass",       "wrong-output", "wrong-exit",   "crash",
                             "time-limit", "memory-limit", "output-limit", "not-run"};
  return names.at(static_cast<std::size_t>(verdict));
}

// The first difference, in stdout or in one of the expected files.
struct Divergence {
  std::size_t offset = 0;
  int line = 1;
  int column = 1;
  std::string expected;
  std::string actual;
  Cause cause = Cause::other;
  std::string message;
  std::string file;
};

struct Judgement {
  Verdict verdict = Verdict::not_run;
  std::optional<Divergence> divergence;
  std::vector<Fault> faults;
  bool only_cosmetic = false;
};

// The verdict alone, without the cost of explaining it.
bool passes(const Case& wanted, const Transcript& actual);
Judgement judge(const Case& wanted, const Transcript& actual);

// Whether a run whose output starts like this has failed by more than a cosmetic slip, whatever follows.
bool has_failed(const Case& wanted, std::string_view output_so_far);

// What happened to a program that did not simply exit, as the rest of a sentence: "crashed: ...".
std::string describe_ending(const Ending& ending, const Limits& limits);

}  // namespace grader
