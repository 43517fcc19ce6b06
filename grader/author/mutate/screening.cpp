#include "mutate/screening.hpp"

#include <numeric>
#include <set>

#include "examine/trial_bench.hpp"
#include "judge/compared.hpp"
#include "judge/judge.hpp"
#include "judge/matcher.hpp"

namespace grader {
namespace {

constexpr std::size_t most_screening_cases = 24;
constexpr std::size_t cases_at_once = 2;

// Spread over the suite, since neighbours are alike.
std::vector<const Case*> screening_cases(const Suite& suite) {
  std::vector<const Case*> cases;
  const std::size_t count = std::min(suite.cases.size(), most_screening_cases);
  for (std::size_t i = 0; i < count; ++i) {
    const Case& each = suite.cases[i * suite.cases.size() / count];
    const bool has_replies =
        std::ranges::any_of(each.expected.holes, [](const Hole& hole) { return hole.reply.has_value(); });
    // A trial does not show where input was asked for.
    if (!each.is_played() && !each.comparison.ignore.prompts && can_be_tried(each, suite) && !has_replies &&
        each.ends == Case::Ends::by_itself)
      cases.push_back(&each);
  }
  return cases;
}

const Tweak& tweak_of(const Mutant& mutant) { return mutant.mutation.proposal.tweak; }

}  // namespace

bool prints_wrongly(const Case& wanted, const Transcript& trial) {
  if (!trial.exited()) return !can_still_earn(wanted, trial);
  if (wanted.is_loose()) return !result_matches(wanted, trial) || !compared(wanted, trial).unmet.empty();
  // Which lines are blank depends on where input was asked for, and a trial does not show that.
  Comparison comparison = wanted.comparison;
  comparison.ignore.spacing = comparison.ignore.spacing || comparison.ignore.blank_lines;
  return !result_matches(wanted, trial) || Matcher(wanted.expected, trial.output, comparison).mismatch();
}

std::unique_ptr<Subject> mutated(Examiner& examiner, const Submission& reference, const Mutation& mutation) {
  Submission changed = reference;
  const std::string& name = mutation.place.file;
  SourceFile& file = changed.files.at(name);
  file.saved = file.text = mutation.proposal.tweak.applied_to(file.text);
  if (file.encoding.is_code_page()) file.saved = encode(file.text, file.encoding).value_or(file.text);
  return examiner.subject({name, std::move(changed)}, true);
}

std::optional<bool> passes_within(Subject& mutant, const Case& wanted, Milliseconds patience) {
  const Built& built = mutant.build_for(wanted).built;
  if (!built.ok || !built.set_aside.empty()) return std::nullopt;
  RunRequest request = request_for(wanted);
  request.conditions.limits.time = std::min(request.conditions.limits.time, patience);
  return passes(wanted, mutant.run(wanted, request));
}

std::vector<Trials> try_where_reached(const Bench& bench, const std::vector<Round>& rounds,
                                      const std::vector<const Mutation*>& mutations) {
  constexpr std::size_t worth_a_launch = 30;
  if (rounds.front().proposals.size() < worth_a_launch) return bench.run(rounds);
  std::vector<Round> looks;
  looks.reserve(rounds.size());
  for (const Round& round : rounds) looks.push_back({round.wanted, {}, megabyte});
  const std::vector<Trials> seen = bench.run(looks);
  std::vector<Round> fewer = rounds;
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    std::set<Place> ran;
    for (const Step& step : seen[i].steps) ran.insert(step.place);
    std::erase_if(fewer[i].proposals, [&](std::size_t index) {
      const std::string& file = mutations[index]->place.file;
      const auto [first, last] = mutations[index]->body;
      return !ran.empty() && first > 0 && ran.lower_bound({file, first}) == ran.upper_bound({file, last});
    });
  }
  std::vector<Trials> results = bench.run(fewer);
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    for (const std::size_t index : rounds[i].proposals) {
      if (const auto& unchanged = results[i].unchanged; unchanged && !has(fewer[i].proposals, index))
        results[i].changed[index] = *unchanged;
    }
  }
  return results;
}

void screen_mutants(Examiner& examiner, const Submission& reference, std::vector<Mutant>& mutants) {
  const std::vector<const Case*> cases = screening_cases(examiner.suite());
  if (examiner.is_plain() || cases.empty() || toolchain_for(reference.language).allowance.screened == 0)
    return;
  std::vector<Proposal> proposals;
  proposals.reserve(mutants.size());
  for (const Mutant& each : mutants) proposals.push_back(each.mutation.proposal);
  const Bench bench = bench_for(examiner.reference(), reference, *cases.front(), examiner.jobs());
  if (proposals.empty() || !bench.load(proposals)) return;

  std::vector<std::size_t> open(proposals.size());
  std::iota(open.begin(), open.end(), 0);
  std::vector<const Mutation*> mutations;
  mutations.reserve(proposals.size());
  for (const Proposal& proposal : proposals)
    mutations.push_back(&std::ranges::find(mutants, proposal.tweak, tweak_of)->mutation);
  const auto mark_caught = [&](std::size_t index) {
    std::erase(open, index);
    for (Mutant& each : mutants) {
      if (tweak_of(each) == proposals[index].tweak) each.builds = each.is_caught = true;
    }
  };
  for (std::size_t first = 0; first < cases.size() && !open.empty(); first += cases_at_once) {
    std::vector<Round> rounds;
    for (std::size_t i = first; i < std::min(first + cases_at_once, cases.size()); ++i)
      rounds.push_back({cases[i], open});
    const std::vector<Trials> results = try_where_reached(bench, rounds, mutations);
    for (std::size_t i = 0; i < rounds.size(); ++i) {
      const auto& unchanged = results[i].unchanged;
      // Such a case goes otherwise with all of its input at once.
      if (!unchanged || !unchanged->exited() || prints_wrongly(*rounds[i].wanted, *unchanged)) continue;
      for (const auto& [index, trial] : results[i].changed) {
        if (prints_wrongly(*rounds[i].wanted, trial)) mark_caught(index);
      }
    }
  }
}

}  // namespace grader
