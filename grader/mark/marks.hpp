#pragma once

#include "judge/judge.hpp"
#include "model/evidence.hpp"
#include "rules/rule.hpp"

namespace grader {

struct CaseMark {
  Outcome outcome;
  double score = 0;
};

struct RuleMark {
  std::string name;
  Finding finding;
  double deduction = 0;

  [[nodiscard]] bool is_broken() const { return finding.passed == std::optional(false); }
};

struct GroupMark {
  std::string name;
  double score = 0;
  double max_score = 0;
  // The groups that it needs, and that have a case which did not pass.
  Strings unmet_needs;
};

struct Marks {
  // In the suite's order.
  std::vector<CaseMark> cases;
  std::vector<GroupMark> groups;
  std::vector<RuleMark> rules;
  // Some cases have no verdict although the program was built, because our rand or clock does not reach it.
  bool withheld = false;
  double score = 0;
  double max_score = 0;

  [[nodiscard]] std::vector<Verdict> verdicts() const;
};

// The only place where points are given or taken.
Marks mark(const Evidence& evidence, const Suite& suite);

double max_score_of(const Suite& suite);

}  // namespace grader
