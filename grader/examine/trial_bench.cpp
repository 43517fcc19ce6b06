#include "examine/trial_bench.hpp"

#include <set>

#include "examine/test_trials.hpp"
#include "examine/trials.hpp"
#include "os/parallel.hpp"
#include "repair/switchboard.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// An error that is on no proposal's line comes from a changed flow of control, or from a function that grew
// too long.
void leave_out_the_failed(std::vector<Proposal>& proposals, const Switchboard& board, const Built& built) {
  std::set<std::size_t> failed;
  for (const Diagnostic& each : built.diagnostics) {
    const auto owner = board.owners.find(each.place.value_or(each.reached_from.value_or(Place{})));
    if (each.is_error() && owner != board.owners.end()) failed.insert(owner->second);
  }
  std::vector<Proposal> kept;
  for (std::size_t i = 0; i < proposals.size(); ++i) {
    const bool is_safe = !changes_the_flow(proposals[i].tweak.kind) && 2 * i < proposals.size();
    if (failed.empty() ? is_safe : !failed.contains(i)) kept.push_back(std::move(proposals[i]));
  }
  proposals = std::move(kept);
}

std::unique_ptr<Subject> make_board(const Subject& subject, const Submission& source,
                                    std::vector<Proposal>& proposals, const Case& example) {
  constexpr int most_builds = 3;
  const std::string& prefix = toolchain_for(source.language).switch_prefix;
  for (int builds = 0; builds < most_builds; ++builds) {
    const Switchboard wired =
        prefix.empty() ? Switchboard{source} : switchboard_of(source, proposals, prefix);
    auto board = subject.variant(BuildOptions::Purpose::trials, wired.source);
    const Built& built = board->build_for(example).built;
    if (built.ok) return board;
    if (built.stopped) fail("the compiler was stopped");
    if (proposals.empty()) break;
    leave_out_the_failed(proposals, wired, built);
  }
  return nullptr;
}

// The indexes of the rounds that each launch makes.
std::vector<std::vector<std::size_t>> lots_of(const std::vector<Round>& rounds, const Suite& suite) {
  std::vector<std::vector<std::size_t>> lots;
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    if (!can_be_tried(*rounds[i].wanted, suite)) continue;
    const auto lot = std::ranges::find_if(
        lots, [&](const auto& each) { return can_share_trials(rounds[each.front()], rounds[i]); });
    (lot == lots.end() ? lots.emplace_back() : *lot).push_back(i);
  }
  return lots;
}

struct Loaded {
  std::unique_ptr<Subject> board;
  const std::vector<Proposal>* proposals = nullptr;
};

}  // namespace

Bench bench_for(const Subject& subject, const Submission& source, const Case& example, unsigned jobs) {
  const auto loaded = std::make_shared<Loaded>();
  const auto load = [loaded, &subject, &source, &example](std::vector<Proposal>& proposals) {
    const bool serves_for_any = loaded->board && toolchain_for(source.language).switch_prefix.empty();
    *loaded = {serves_for_any ? std::move(loaded->board) : make_board(subject, source, proposals, example),
               &proposals};
    return loaded->board != nullptr;
  };
  const auto launch = [loaded, &source](const Round& round, const std::string& plan) {
    const Build& build = loaded->board->build_for(*round.wanted);
    if (!build.built.ok) return Trials{};
    RunRequest request = request_for_trials(round, *loaded->proposals, source, build);
    if (!plan.empty()) request.conditions.files[plan_file] = plan;
    return read_trials(loaded->board->run(*round.wanted, request).files, round, source, build);
  };
  const auto run = [launch, &suite = subject.suite(), jobs](const std::vector<Round>& rounds) {
    const auto lots = lots_of(rounds, suite);
    std::vector<Trials> results(rounds.size());
    parallel_for(lots.size(), jobs, [&](std::size_t lot) {
      std::vector<Round> together;
      for (const std::size_t i : lots[lot]) together.push_back(rounds[i]);
      auto made = together.front().wanted->test_set ? try_on_tests(together, suite, launch)
                                                    : std::vector{launch(together.front(), "")};
      for (std::size_t i = 0; i < made.size(); ++i) results[lots[lot][i]] = std::move(made[i]);
    });
    return results;
  };
  return {load, run};
}

}  // namespace grader
