#pragma once

#include "judge/judge.hpp"
#include "rules/rules.hpp"

namespace grader {

struct SourceLine {
  std::string file;
  int line = 0;
  std::string text;
  bool operator==(const SourceLine&) const = default;
};

struct CaseResult {
  Case wanted;
  Transcript actual;
  Judgement judgement;
  double score = 0;
  // The statement behind the divergence, or behind a crash.
  std::optional<SourceLine> source;

  [[nodiscard]] bool passed() const { return judgement.verdict == Verdict::pass; }
};

// A line of the student's that bears on a mistake, and how: "Printed by", "Crashed at".
struct Pointer {
  std::string role;
  SourceLine source;
};

// One thing to fix, however many cases it shows in.
struct Mistake {
  Fault fault;  // as it is in the example
  std::size_t example = 0;
  std::vector<std::size_t> cases;
  // The cases in which it is the first fault.
  std::vector<std::size_t> leads;
  std::vector<Pointer> pointers;
  Strings notes;
};

struct Result {
  std::string suite;
  std::string candidate;
  bool built = false;
  std::string build_log;
  std::optional<SourceLine> build_error;
  Strings notes;
  // Why no verdict could be given on the cases that are `not-run` although the program was built.
  std::string ungradable;
  std::vector<RuleResult> rules;
  std::vector<CaseResult> cases;
  std::vector<Mistake> mistakes;
  double score = 0;
  double max_score = 0;

  [[nodiscard]] std::size_t cases_passed() const {
    return static_cast<std::size_t>(std::ranges::count_if(cases, &CaseResult::passed));
  }
  [[nodiscard]] bool is_perfect() const {
    return built && cases_passed() == cases.size() && std::ranges::none_of(rules, &RuleResult::is_broken);
  }
};

// What a student may see: of a hidden case, only its name, verdict and points.
Result without_hidden(Result result);

}  // namespace grader
