#include "examine/test_trials.hpp"

#include "examine/test_runs.hpp"
#include "toolchain/test_events.hpp"

namespace grader {
namespace {

std::string test_of(const Round& round) { return round.wanted->snippet.value_or(Snippet{}).text; }

Transcript unfinished(const Transcript& trial) {
  return {.ending = trial.ending, .cut_short = trial.exited()};
}

// Nothing if the trial does not show that it began.
std::optional<Transcript> outcome_in(const Transcript& trial, const std::string& test) {
  bool has_begun = false;
  for (const TestEvent& event : events_in(trial.output, password_of_trials)) {
    if (event.name() != test || one_of(event.kind(), {"about", "enter"})) continue;
    if (event.kind() == "end") return Transcript{};
    if (event.kind() != "start") return Transcript{.failed_check = FailedCheck{}};
    has_begun = true;
  }
  return has_begun ? std::optional(unfinished(trial)) : std::nullopt;
}

}  // namespace

bool can_share_trials(const Round& one, const Round& other) {
  const auto setting = [](const Round& each) {
    return std::tie(each.wanted->test_set, each.wanted->hidden, each.wanted->group, each.wanted->conditions,
                    each.proposals);
  };
  return one.wanted->test_set && setting(one) == setting(other);
}

std::vector<Trials> try_on_tests(const std::vector<Round>& rounds, const Suite& suite, const RunTrials& run) {
  Strings tests;
  std::ranges::transform(rounds, std::back_inserter(tests), test_of);
  const TestSet& set = suite.test_sets.at(rounds.front().wanted->test_set.value_or(0));
  const Trials all = run(rounds.front(), plan_for(password_of_trials, tests_but(tests, set)));
  std::vector<Trials> results(rounds.size(), {.steps = all.steps});
  for (std::size_t i = 0; all.unchanged && i < rounds.size(); ++i) {
    const auto unchanged = outcome_in(*all.unchanged, tests[i]);
    // A test that never ends has used up the others' steps.
    if ((!unchanged || !all.unchanged->exited()) && rounds.size() > 1) {
      results[i] = std::move(try_on_tests({rounds[i]}, suite, run).front());
      continue;
    }
    results[i].unchanged = unchanged.value_or(unfinished(*all.unchanged));
    for (const auto& [index, trial] : all.changed)
      results[i].changed[index] = outcome_in(trial, tests[i]).value_or(unfinished(trial));
  }
  return results;
}

}  // namespace grader
