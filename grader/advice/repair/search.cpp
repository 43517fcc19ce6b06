#include "repair/search.hpp"

#include <set>
#include <utility>

#include "judge/compared.hpp"
#include "judge/judge.hpp"
#include "judge/matcher.hpp"
#include "repair/proposals.hpp"

namespace grader {
namespace {

struct Standing {
  bool passes = false;
  // How far into the expected output it agrees.
  std::size_t reach = 0;
};

// The last few, and before them only the first step of each line.
std::vector<Step> abridged(const std::vector<Step>& steps, std::size_t kept) {
  std::vector<Step> shorter;
  std::set<Place> seen;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (i + kept >= steps.size() || (steps[i].variable.empty() && seen.insert(steps[i].place).second))
      shorter.push_back(steps[i]);
  }
  return shorter;
}

class Search {
 public:
  Search(const Lead& lead, const Suite& suite, const Bench& bench)
      : lead_(lead), suite_(suite), bench_(bench) {}

  Findings run(const Submission& submission, const Allowance& allowance) {
    const Sighting& example = lead_.failing.front();
    if (!bench_.load(proposals_)) return {};
    Trials first = std::move(bench_.run({{&case_called(example.case_name), {}, lead_.wrong_at}}).front());
    if (first.unchanged && !standing_of(case_called(example.case_name), *first.unchanged, example).passes) {
      proposals_ =
          proposals_for(submission, lead_, first.steps, share_of(allowance.screened, first.steps.size()));
      if (bench_.load(proposals_)) try_in_tiers(allowance);
    }
    constexpr std::size_t steps_kept = 150;
    return {best_of_each_line(), abridged(first.steps, steps_kept)};
  }

 private:
  // A long example costs more for each tweak, so it gets fewer.
  [[nodiscard]] std::size_t share_of(std::size_t screened, std::size_t steps) const {
    constexpr std::size_t short_run = 150;
    constexpr std::size_t at_a_glance = 48;
    if (lead_.is_a_glance) return at_a_glance;
    return lead_.is_brief ? screened / 4
                          : std::max(screened / 2, screened * short_run / std::max(steps, short_run));
  }

  [[nodiscard]] const Case& case_called(const std::string& name) const {
    return *std::ranges::find(suite_.cases, name, &Case::name);
  }

  [[nodiscard]] Standing standing_of(const Case& wanted, const Transcript& run, const Sighting& from) const {
    const bool has_a_file = !wanted.expected_files.empty() && !wanted.snippet;
    const std::size_t size = wanted.expected.output.size();
    // Pairing so many lines for each tweak would take minutes.
    if (wanted.comparison.ignore.line_order && size > 16 * kilobyte) return {};
    if (wanted.is_loose() && !compared(wanted, run).matches(Strictness::exact)) return {};
    const auto mismatch =
        wanted.is_loose() ? std::nullopt : Matcher(wanted.expected, run.output, wanted.comparison).mismatch();
    // Here the input ends where the case would leave the program waiting.
    const bool is_cut_off = wanted.ends != Case::Ends::by_itself;
    if (!mismatch || (is_cut_off && mismatch->expected == size)) {
      const bool has_its_file = !has_a_file || has(run.files, *wanted.expected_files.begin());
      return {result_matches(wanted, run) && has_its_file &&
                  (is_cut_off || (!ended_badly(wanted, run) && wanted.accepts_status_of(run))),
              size};
    }
    if (from.actual > run.output.size()) return {};
    if (from.expected == 0 && !lead_.passes_over_slips) return {false, mismatch->expected};
    const Matcher matcher(wanted.expected, run.output, wanted.comparison, {},
                          lead_.passes_over_slips ? Strictness::cosmetic : Strictness::exact);
    return {false, matcher.mismatch({from.expected, from.actual}).value_or(matcher.end()).expected};
  }

  // Getting past the word or number that was wrong counts for much, and each further byte for a little.
  static double gain_of(const Standing& before, const Standing& after, std::string_view expected) {
    if (after.passes) return 1;
    if (after.reach < before.reach) return -0.5;
    std::size_t end = before.reach;
    while (end < expected.size() && (is_alphanumeric(expected[end]) || expected[end] == '.')) ++end;
    if (after.reach < end || after.reach == before.reach) return 0;
    return 0.4 + 0.5 * static_cast<double>(after.reach - before.reach) /
                     static_cast<double>(expected.size() - before.reach);
  }

  // The rarer two thirds are tried only if the first third has nothing that mends every case.
  void try_in_tiers(const Allowance& allowance) {
    const std::size_t split = std::min(proposals_.size(), allowance.screened / 3);
    for (const auto& [from, to] :
         {std::pair<std::size_t, std::size_t>{0, split}, {split, proposals_.size()}}) {
      if (from == to || std::ranges::any_of(finalists_, [](const Tried& each) {
            return each.is_flawless() && each.tweak.rarity <= 3;
          }))
        return;
      screen(from, to);
      narrow(allowance);
      for (auto& [index, tried] : std::exchange(scores_, {})) finalists_.push_back(std::move(tried));
    }
  }

  void count(const Trials& trials, const Case& wanted, const Sighting* sighting) {
    if (!trials.unchanged) return;
    const Sighting from = sighting == nullptr ? Sighting{} : *sighting;
    const Standing before = standing_of(wanted, *trials.unchanged, from);
    // Such a case goes otherwise with all of its input at once, and shows nothing.
    if (before.passes != (sighting == nullptr)) return;
    for (const auto& [index, run] : trials.changed) {
      const Standing after = run == *trials.unchanged ? before : standing_of(wanted, run, from);
      Tried& tried = scores_[index];
      if (sighting == nullptr) {
        ++tried.passing;
        tried.broken += after.passes ? 0 : 1;
        continue;
      }
      tried.gain += (gain_of(before, after, wanted.expected.output) - tried.gain) /
                    static_cast<double>(++tried.failing);
      tried.mended += after.passes ? 1 : 0;
    }
  }

  void screen(std::size_t from, std::size_t to) {
    constexpr std::size_t shares = 2;
    const Sighting& example = lead_.failing.front();
    std::vector<Round> rounds(shares, {&case_called(example.case_name)});
    for (std::size_t i = from; i < to; ++i) rounds[i % shares].proposals.push_back(i);
    for (const Trials& trials : bench_.run(rounds)) count(trials, *rounds.front().wanted, &example);
    std::erase_if(scores_, [](const auto& each) { return each.second.gain <= 0; });
    for (auto& [index, tried] : scores_) tried.tweak = proposals_[index].tweak;
  }

  [[nodiscard]] std::vector<std::size_t> best(std::size_t most) const {
    std::vector<std::size_t> order;
    order.reserve(scores_.size());
    for (const auto& [index, tried] : scores_) order.push_back(index);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t index) { return promise_of(scores_.at(index)); });
    order.resize(std::min(order.size(), most));
    return order;
  }

  // Each stage has fewer tweaks and more cases. One that is dropped has too little behind it to be compared.
  void narrow(const Allowance& allowance) {
    std::size_t failing = 1;
    std::size_t passing = 0;
    constexpr std::size_t first_cases = 4;
    for (const auto& [tweaks, cases] :
         {std::pair{allowance.kept, first_cases},
          {allowance.kept / 8, lead_.is_brief ? first_cases : allowance.cases}}) {
      // Only a fix will do for a glance.
      std::erase_if(scores_,
                    [&](const auto& each) { return lead_.is_a_glance && !each.second.is_flawless(); });
      const auto chosen = best(tweaks);
      std::erase_if(scores_, [&](const auto& each) { return !has(chosen, each.first); });
      std::vector<Round> rounds;
      std::vector<const Sighting*> sightings;
      while (!chosen.empty() && rounds.size() < cases &&
             failing + passing < lead_.failing.size() + lead_.passing.size()) {
        const bool takes_a_failing =
            failing < lead_.failing.size() && (failing <= passing + 1 || passing == lead_.passing.size());
        sightings.push_back(takes_a_failing ? &lead_.failing[failing++] : nullptr);
        rounds.push_back(
            {&case_called(takes_a_failing ? sightings.back()->case_name : lead_.passing[passing++]), chosen});
      }
      const auto results = bench_.run(rounds);
      for (std::size_t i = 0; i < rounds.size(); ++i) count(results[i], *rounds[i].wanted, sightings[i]);
    }
  }

  std::vector<Tried> best_of_each_line() {
    constexpr std::size_t most_kept = 8;
    std::vector<Tried> found;
    std::map<Place, int> seen;
    std::ranges::stable_sort(finalists_, std::greater(), promise_of);
    for (const Tried& tried : finalists_) {
      // A second that mends every case stands by, should the first prove unsound.
      if (found.size() < most_kept && promise_of(tried) > 0 &&
          ++seen[tried.tweak.place] <= (tried.is_flawless() ? 2 : 1))
        found.push_back(tried);
    }
    return found;
  }

  const Lead& lead_;
  const Suite& suite_;
  const Bench& bench_;
  std::vector<Proposal> proposals_;
  // Of the tier in hand, by the proposal's index.
  std::map<std::size_t, Tried> scores_;
  std::vector<Tried> finalists_;
};

}  // namespace

Findings search(const Submission& submission, const Lead& lead, const Suite& suite,
                const Allowance& allowance, const Bench& bench) {
  return Search(lead, suite, bench).run(submission, allowance);
}

std::vector<Step> lines_run_by(const Case& wanted, const Bench& bench) {
  std::vector<Proposal> none;
  return bench.load(none) ? abridged(bench.run({{&wanted, {}, megabyte}}).front().steps, 0)
                          : std::vector<Step>{};
}

double promise_of(const Tried& tried) {
  const double broken =
      tried.broken == 0 ? 0
                        : 0.1 + 0.6 * static_cast<double>(tried.broken) / static_cast<double>(tried.passing);
  const double worth = tried.is_flawless() ? 1 : 0.85 * (tried.gain - broken);
  return worth * (1 - 0.02 * tried.tweak.rarity);
}

}  // namespace grader
