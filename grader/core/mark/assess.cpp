#include "mark/assess.hpp"

#include "judge/judge.hpp"
#include "judge/slips.hpp"
#include "rules/rules.hpp"
#include "source/own_words.hpp"

namespace grader {
namespace {

// A program that our rand() or clock cannot reach may pass on its own. If it fails, that proves nothing.
bool failure_proves_nothing(const Case& wanted, const Built& built, const Transcript& run) {
  const Rand& rand = wanted.conditions.rand;
  if (run.drew_by_chance || !built.out_of_reach) return run.drew_by_chance;
  if (built.out_of_reach->only_of_lists) return !rand.script.empty();
  return rand.is_supplied() || (wanted.conditions.clock && !built.can.clock);
}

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
  const auto strings = own_words_of(evidence.submission);
  for (const Case& wanted : suite.cases) {
    const auto run = evidence.runs.find(wanted.name);
    Outcome outcome = run == evidence.runs.end() ? Outcome{} : judge(wanted, run->second.transcript);
    if (outcome.only_cosmetic)
      outcome.only_cosmetic = blame(SlipFinder(wanted, run->second.transcript, strings, suite).all(),
                                    grounds.verdicts.size(), grounds.slips);
    if (run != evidence.runs.end() && !outcome.can_earn() && !run->second.transcript.unfit) {
      const Transcript& failed = run->second.transcript;
      if (failure_proves_nothing(wanted, evidence.built_for(wanted.name), failed)) outcome = {};
      if (outcome.verdict == Verdict::not_run) grounds.undecided.push_back(grounds.verdicts.size());
      if (outcome.verdict == Verdict::wrong_output && failed.ruling && failed.ruling->credit > 0)
        grounds.credits.emplace_back(grounds.verdicts.size(), failed.ruling->credit);
    }
    if (outcome.only_cosmetic) grounds.cosmetic.push_back(grounds.verdicts.size());
    grounds.verdicts.push_back(outcome.verdict);
  }
  // Where nothing was handed in, there is nothing for a rule to be about.
  for (std::size_t i = 0; grounds.has_program && i < suite.rules.size(); ++i) {
    const Finding& finding = assessment.findings.emplace_back(check_rule(suite.rules[i], suite, evidence));
    if (!finding.passed.value_or(true)) grounds.broken_rules.push_back(i);
  }
  return assessment;
}

}  // namespace grader
