#include <set>

#include "explore/explorer.hpp"
#include "explore/first_cases.hpp"
#include "explore/newcomer.hpp"
#include "judge/judge.hpp"
#include "os/parallel.hpp"

namespace grader {
namespace {

constexpr std::size_t example_dialogues = 3;
constexpr std::size_t most_hangs = 3;

// One after another, since each learns from those before it.
std::vector<Case> dialogues_of_a_newcomer(Examiner& examiner, std::size_t count) {
  Subject& reference = examiner.reference();
  Lessons lessons = lessons_from(reference.candidate().submission());
  std::vector<Case> cases;
  std::size_t hangs = 0;
  // Those that went wrong on the way to the first are not counted, up to a point.
  for (std::size_t seed = 0, left = count; left > 0 && seed < count + 30 && hangs < most_hangs; ++seed) {
    Case wanted = examiner.suite().defaults;
    auto newcomer = std::make_unique<Newcomer>(lessons, seed);
    RunRequest request = patient_request_for(wanted);
    request.conditions.limits.output = 16 * kilobyte;
    // The sandbox may start a run again, if it cannot vouch for a shortcut.
    request.player = [&](const Transcript& so_far) {
      if (so_far.typed.empty() && !so_far.met_end_of_input())
        newcomer = std::make_unique<Newcomer>(lessons, seed);
      return newcomer->answer(so_far);
    };
    request.player_is_a_value = true;
    const Transcript dialogue = reference.run(wanted, request);
    if (dialogue.ending == Ending(Stopped::cpu_time) || dialogue.ending == Ending(Stopped::wall_time))
      hangs += dialogue.met_end_of_input() ? 0 : 1;
    const bool reads_nothing = dialogue.typed.empty() && !dialogue.met_end_of_input();
    if (newcomer->conclude(dialogue) || (reads_nothing && dialogue.exited_with(0))) {
      wanted.form = Case::Form::transcript;
      wanted.input = input_of(dialogue.typed);
      wanted.expected = expectation_from(dialogue);
      cases.push_back(std::move(wanted));
    }
    if (reads_nothing) break;
    if (!cases.empty()) --left;
  }
  return cases;
}

// Those that `audit` would play for a suite of these cases.
std::vector<Case> dialogues_like(const OpenWith& open, std::vector<Case> models, std::size_t count) {
  const auto examiner = open(std::move(models));
  Explorer explorer(*examiner, 1);
  std::vector<std::optional<Exploration>> found(count);
  parallel_for(count, examiner->jobs(), [&](std::size_t i) { found[i] = explorer.explore(i); });
  std::vector<Case> cases;
  for (auto& each : found) {
    if (each) cases.push_back(std::move(each->wanted));
  }
  return cases;
}

// Without a prompt for each line, an explorer cannot tell a count from its items.
bool prompts_for_each_line(const Case& wanted) {
  std::size_t last = 0;
  return !wanted.input.empty() && std::ranges::all_of(wanted.expected.typed, [&](const TypedLine& line) {
    return std::exchange(last, line.offset) < line.offset;
  });
}

}  // namespace

FirstCases first_dialogues(const OpenWith& open, const Effort& effort) {
  const auto examiner = open({});
  std::vector<Case> cases;
  std::set<Strings> known;
  const auto add = [&](std::vector<Case> more) {
    std::erase_if(more, [&](const Case& each) {
      return passes_by_doing_nothing(each) || !known.insert(each.input).second;
    });
    more = without_misuse(*examiner, std::move(more));
    put_the_most_varied_first(more);
    append(cases, more);
  };
  const auto examples = [&] {
    return std::vector(cases.begin(), cases.begin() + static_cast<std::ptrdiff_t>(
                                                          std::min(cases.size(), example_dialogues)));
  };
  std::vector<Case> played = dialogues_of_a_newcomer(*examiner, effort.dialogues);
  if (!played.empty() && played.front().input.empty() && passes_by_doing_nothing(played.front())) return {};
  add(std::move(played));
  const bool is_slow_to_start = effort.dialogues < 50;
  // An explorer can also win a guessing game.
  if (cases.empty() || (!is_slow_to_start && std::ranges::all_of(cases, prompts_for_each_line)))
    add(dialogues_like(open, examples(), cases.empty() ? effort.dialogues : effort.dialogues / 2));
  FirstCases first{examples()};
  first.spares.assign(cases.begin() + std::ssize(first.examples), cases.end());
  return first;
}

}  // namespace grader
