#include "mark/marks.hpp"

#include "rules/rules.hpp"

namespace grader {
namespace {

// A program that our rand() or clock cannot reach may pass on its own. If it fails, that proves nothing.
bool failure_proves_nothing(const Case& wanted, const Built& built) {
  return built.out_of_reach &&
         (wanted.conditions.rand.is_supplied() || (wanted.conditions.clock && !built.can.clock));
}

// A group with no cases, as after --case, is left out.
void mark_groups(Marks& marks, const Suite& suite) {
  Strings failed;
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    if (marks.cases[i].outcome.verdict != Verdict::pass) failed.push_back(suite.cases[i].group);
  }
  for (const Group& group : suite.groups) {
    if (std::ranges::find(suite.cases, group.name, &Case::group) == suite.cases.end()) continue;
    GroupMark& added = marks.groups.emplace_back(GroupMark{group.name});
    std::ranges::copy_if(group.needs, std::back_inserter(added.unmet_needs),
                         [&](const std::string& need) { return has(failed, need); });
    for (std::size_t i = 0; i < suite.cases.size(); ++i) {
      if (suite.cases[i].group != group.name) continue;
      if (!added.unmet_needs.empty()) marks.cases[i].score = 0;
      added.score += marks.cases[i].score;
      added.max_score += suite.cases[i].worth();
    }
  }
}

}  // namespace

std::vector<Verdict> Marks::verdicts() const {
  std::vector<Verdict> all;
  for (const CaseMark& each : cases) all.push_back(each.outcome.verdict);
  return all;
}

double max_score_of(const Suite& suite) {
  double points = 0;
  for (const Case& wanted : suite.cases) points += wanted.worth();
  return points;
}

Marks mark(const Evidence& evidence, const Suite& suite) {
  Marks marks{.max_score = max_score_of(suite)};
  const bool cosmetic_matters =
      suite.cosmetic_credit > 0 ||
      std::ranges::any_of(evidence.builds, [](const Built& each) { return each.out_of_reach.has_value(); });
  for (const Case& wanted : suite.cases) {
    const auto run = evidence.runs.find(wanted.name);
    Outcome outcome =
        run == evidence.runs.end() ? Outcome{} : judge(wanted, run->second.transcript, cosmetic_matters);
    if (run != evidence.runs.end() && !outcome.can_earn() && outcome.verdict != Verdict::not_run &&
        failure_proves_nothing(wanted, evidence.built_for(wanted.name))) {
      outcome = {};
      marks.withheld = true;
    }
    const double share = outcome.verdict == Verdict::pass ? 1
                         : outcome.only_cosmetic          ? suite.cosmetic_credit
                                                          : 0;
    marks.cases.push_back({outcome, share * wanted.worth()});
  }
  mark_groups(marks, suite);
  for (const CaseMark& each : marks.cases) marks.score += each.score;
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
