#include "mark/marks.hpp"

#include "rules/rules.hpp"

namespace grader {
namespace {

// A program that our rand() or clock cannot reach may pass on its own. If it fails, that proves nothing.
bool failure_proves_nothing(const Case& wanted, const Built& built) {
  return built.out_of_reach &&
         (wanted.conditions.rand.is_supplied() || (wanted.conditions.clock && !built.can.clock));
}

}  // namespace

std::vector<Verdict> Marks::verdicts() const {
  std::vector<Verdict> all;
  for (const CaseMark& each : cases) all.push_back(each.outcome.verdict);
  return all;
}

double max_score_of(const Suite& suite) {
  double points = 0;
  for (const Case& wanted : suite.cases) points += wanted.points;
  return points;
}

Marks mark(const Evidence& evidence, const Suite& suite) {
  Marks marks{.max_score = max_score_of(suite)};
  const bool cosmetic_matters = suite.cosmetic_credit > 0 || evidence.built().out_of_reach;
  for (const Case& wanted : suite.cases) {
    const auto run = evidence.runs.find(wanted.name);
    Outcome outcome =
        run == evidence.runs.end() ? Outcome{} : judge(wanted, run->second.transcript, cosmetic_matters);
    if (run != evidence.runs.end() && !outcome.can_earn() &&
        failure_proves_nothing(wanted, evidence.built())) {
      outcome = {};
      marks.withheld = true;
    }
    const double share = outcome.verdict == Verdict::pass ? 1
                         : outcome.only_cosmetic          ? suite.cosmetic_credit
                                                          : 0;
    marks.score += marks.cases.emplace_back(CaseMark{outcome, share * wanted.points}).score;
  }
  // Where nothing was handed in, there is nothing for a rule to be about.
  if (evidence.builds.empty()) return marks;
  for (const Rule& rule : suite.rules) {
    RuleMark& added = marks.rules.emplace_back(RuleMark{rule.name, check_rule(rule, suite, evidence)});
    if (added.is_broken()) added.deduction = rule.deduction;
    marks.score = std::max(0.0, marks.score - added.deduction);
  }
  return marks;
}

}  // namespace grader
