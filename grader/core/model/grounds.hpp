#pragma once

#include <array>

#include "text/fields.hpp"
#include "text/strings.hpp"

namespace grader {

enum class Verdict { pass, wrong_output, wrong_exit, crash, time_limit, memory_limit, output_limit, not_run };

inline std::string_view name_of(Verdict verdict) {
  constexpr std::array names{"pass",       "wrong-output", "wrong-exit",   "crash",
                             "time-limit", "memory-limit", "output-limit", "not-run"};
  return names.at(static_cast<std::size_t>(verdict));
}

// A slip or a mistake, and the cases that show it, in the suite's order.
struct Blame {
  std::string id;
  std::vector<std::size_t> cases;

  // For a mistake: the judge takes it for a slip, though its cases may have other faults too.
  bool is_slip = false;

  FIELDS(Blame, id, cases, is_slip);
};

// All that a mark is worked out from, less the points: so a new rubric needs nothing else.
struct Grounds {
  bool has_program = false;
  std::vector<Verdict> verdicts;
  // The failed cases that pass the cosmetic comparison.
  std::vector<std::size_t> cosmetic;
  // Those of the cases that have nothing but slips.
  std::vector<Blame> slips;
  // Guesses, which cost nothing unless a person puts a price on one.
  std::vector<Blame> mistakes;
  // By their place in the suite.
  std::vector<std::size_t> broken_rules;
  // The cases that the grader could not judge. See mark/doubt.hpp.
  std::vector<std::size_t> undecided;
  // The share of its points that a player gave to a case that it failed.
  std::vector<std::pair<std::size_t, double>> credits;
  // The rules that can cost points, and that could not be checked.
  std::vector<std::size_t> unchecked_rules;

  [[nodiscard]] bool is_in_doubt() const { return !undecided.empty() || !unchecked_rules.empty(); }
  FIELDS(Grounds, has_program, verdicts, cosmetic, slips, mistakes, broken_rules, undecided, credits,
         unchecked_rules);
};

}  // namespace grader
