#include "mark/assess.hpp"

#include "judge/compared.hpp"
#include "judge/judge.hpp"
#include "judge/slips.hpp"
#include "mark/doubt.hpp"
#include "rules/rules.hpp"
#include "source/own_words.hpp"

namespace grader {
namespace {

// Whether there were any.
bool blame(const std::vector<Slip>& slips, std::size_t index, std::vector<Blame>& blames) {
  for (const Slip& slip : slips) {
    const auto known = std::ranges::find(blames, slip.id, &Blame::id);
    (known == blames.end() ? blames.emplace_back(Blame{slip.id}) : *known).cases.push_back(index);
  }
  return !slips.empty();
}

}  // namespace

Assessment assess(const Evidence& evidence, const Suite& suite) {
  Assessment assessment;
  Grounds& grounds = assessment.grounds;
  grounds.has_program = !evidence.builds.empty();
  std::optional<decltype(own_words_of(evidence.submission))> words;  // read only if a case has slips
  for (const Case& wanted : suite.cases) {
    const auto run = evidence.runs.find(wanted.name);
    Outcome outcome = run == evidence.runs.end() ? Outcome{} : judge(wanted, run->second.transcript);
    if (outcome.only_cosmetic) {
      if (!words) words.emplace(own_words_of(evidence.submission));
      const Compared both = compared(wanted, run->second.transcript);
      outcome.only_cosmetic = blame(SlipFinder(both.wanted, both.actual, *words, suite).all(),
                                    grounds.verdicts.size(), grounds.slips);
    }
    if (!outcome.can_earn() && doubt_about(wanted, evidence) != Doubt::none) {
      outcome = {};
      grounds.undecided.push_back(grounds.verdicts.size());
    }
    const auto ruling =
        outcome.verdict == Verdict::wrong_output ? run->second.transcript.ruling : std::nullopt;
    if (ruling && ruling->credit > 0) grounds.credits.emplace_back(grounds.verdicts.size(), ruling->credit);
    const auto check =
        outcome.verdict == Verdict::wrong_output ? run->second.transcript.failed_check : std::nullopt;
    if (check && check->credit > 0) grounds.credits.emplace_back(grounds.verdicts.size(), check->credit);
    if (outcome.only_cosmetic) grounds.cosmetic.push_back(grounds.verdicts.size());
    grounds.verdicts.push_back(outcome.verdict);
  }
  const bool has_points_to_lose =
      has(grounds.verdicts, Verdict::pass) || !grounds.cosmetic.empty() || !grounds.credits.empty();
  // Where nothing was handed in, there is nothing for a rule to be about.
  for (std::size_t i = 0; grounds.has_program && i < suite.rules.size(); ++i) {
    const Finding& finding = assessment.findings.emplace_back(check_rule(suite.rules[i], suite, evidence));
    if (!finding.passed.value_or(true)) grounds.broken_rules.push_back(i);
    if (!finding.passed && finding.applies && suite.rules[i].deduction > 0 && has_points_to_lose)
      grounds.unchecked_rules.push_back(i);
  }
  return assessment;
}

}  // namespace grader
