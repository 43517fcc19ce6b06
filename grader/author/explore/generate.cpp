#include <fmt/format.h>

#include <re2/re2.h>

#include <cmath>
#include <cstdint>
#include <set>

#include "explore/explorer.hpp"
#include "os/parallel.hpp"

namespace grader {
namespace {

using Behaviour = std::set<std::string>;

std::string kind_of_answer(const Prompt& prompt, const std::string& answer) {
  const auto value = parse_number<long long>(answer);
  if (!value || has(prompt.choices, answer)) return shape_of(answer) + (prompt.choices.empty() ? "" : answer);
  if (!prompt.range)
    return *value < 0 ? "negative" : *value < 5 ? answer : std::to_string(answer.size()) + " digits";
  const auto [low, high] = *prompt.range;
  return fmt::format("{} {}", std::clamp(*value - low, -2LL, 1LL), std::clamp(*value - high, -1LL, 2LL));
}

// Which kinds of answer led to which reactions, in pairs too, and how the dialogue ended.
Behaviour behaviour_of(const Transcript& dialogue) {
  Behaviour seen;
  std::string previous;
  for (std::size_t i = 0; i < dialogue.typed.size(); ++i) {
    const Prompt prompt = prompt_for(dialogue, i);
    const std::string reaction = reaction_to(dialogue, i);
    seen.insert(
        fmt::format("{}|{}|{}", prompt.shape, kind_of_answer(prompt, dialogue.typed[i].text), reaction));
    seen.insert(shape_of(reply_to(dialogue, i)));
    seen.insert(std::exchange(previous, reaction) + "|" + reaction);
  }
  const Strings lines = lines_of(dialogue.output);
  for (std::size_t count = 1; count <= std::min<std::size_t>(lines.size(), 3); ++count) {
    seen.insert(join({lines.end() - static_cast<std::ptrdiff_t>(count), lines.end()}, "\n"));
  }
  return seen;
}

// The kinds of argument and of result: their signs and their sizes.
Behaviour behaviour_of_call(const Case& wanted) {
  const auto rough = [](std::string text) {
    static const RE2 later_digits(R"((\d)\d+)");
    static const RE2 digit("[2-9]");
    static const RE2 letters(R"([a-z]{2,}")");
    RE2::GlobalReplace(&text, later_digits, "22");
    RE2::GlobalReplace(&text, digit, "2");
    RE2::GlobalReplace(&text, letters, "a\"");
    return text;
  };
  const std::string call = wanted.snippet.value_or(Snippet{}).text;
  const std::string function = call.substr(0, call.find('('));
  const std::string result = wanted.returns.value_or(wanted.raises + shape_of(wanted.expected.output));
  return {rough(call), function + " " + rough(result), function + " = " + result};
}

struct Contender {
  Case wanted;
  Behaviour behaviour;
};

}  // namespace

void put_the_most_varied_first(std::vector<Case>& cases) {
  constexpr std::ptrdiff_t chosen = 8;
  std::vector<Contender> all;
  for (Case& each : cases) {
    Behaviour behaviour = behaviour_of({.output = each.expected.output, .typed = each.expected.typed});
    all.push_back({std::move(each), std::move(behaviour)});
  }
  std::ranges::stable_sort(all, {}, [](const Contender& each) { return each.wanted.input.size(); });
  for (auto next = all.begin(); next != all.end() && next - all.begin() < chosen; ++next) {
    const auto best = std::ranges::max_element(next, all.end(), {}, [&](const Contender& each) {
      const auto is_as_long = [&](const Contender& other) {
        return other.wanted.input.size() == each.wanted.input.size();
      };
      return std::pair(
          std::none_of(all.begin(), next, is_as_long) && !each.behaviour.empty(),
          static_cast<double>(each.behaviour.size()) / static_cast<double>(each.wanted.input.size() + 8));
    });
    std::rotate(next, best, best + 1);
    for (auto later = next + 1; later != all.end(); ++later)
      std::erase_if(later->behaviour,
                    [&](const std::string& feature) { return next->behaviour.contains(feature); });
  }
  cases.clear();
  for (Contender& each : all) cases.push_back(std::move(each.wanted));
}

std::vector<Case> generate_cases(Examiner& examiner, std::size_t count, std::uint64_t seed) {
  Explorer explorer(examiner, seed);
  Behaviour covered;
  std::set<std::pair<Strings, std::string>> known;
  for (const Case& each : examiner.suite().cases) {
    covered.merge(behaviour_of({.output = each.expected.output, .typed = each.expected.typed}));
    if (each.is_call()) covered.merge(behaviour_of_call(each));
    known.emplace(each.input, what_is_tried(each) + each.expected.output);
  }
  std::vector<std::optional<Contender>> contenders(
      std::max(2 * count + 100, std::min<std::size_t>(15 * count, 1000)) + explorer.calls().size());
  parallel_for(contenders.size(), examiner.jobs(), [&](std::size_t i) {
    if (const auto found = explorer.explore(i))
      contenders[i] = {found->wanted, found->wanted.is_call() ? behaviour_of_call(found->wanted)
                                                              : behaviour_of(found->dialogue)};
  });
  std::erase_if(contenders, [&](const auto& each) {
    return !each ||
           !known.emplace(each->wanted.input, what_is_tried(each->wanted) + each->wanted.expected.output)
                .second;
  });

  std::vector<Case> chosen;
  while (chosen.size() < count && !contenders.empty()) {
    for (auto& each : contenders)
      std::erase_if(each->behaviour, [&](const std::string& feature) { return covered.contains(feature); });
    const auto best = std::ranges::max_element(contenders, {}, [&](const auto& each) {
      // A dialogue always shows more than a call, so the two take turns.
      return std::pair(each->wanted.is_call() == (chosen.size() % 2 == 0),
                       (static_cast<double>(each->behaviour.size()) + 0.1) /
                           std::sqrt(static_cast<double>(each->wanted.input.size() + 4)));
    });
    if (const Case& wanted = (*best)->wanted;
        explorer.repeats(wanted) && (!wanted.is_call() || explorer.is_well_defined(wanted))) {
      covered = (*best)->behaviour;
      chosen.push_back((*best)->wanted);
    }
    contenders.erase(best);
  }
  std::ranges::stable_sort(chosen, {}, [](const Case& each) { return each.input.size(); });
  for (std::size_t i = 0; i < chosen.size(); ++i)
    chosen[i].name = fmt::format("generated-{}-{}", seed, i + 1);
  return chosen;
}

}  // namespace grader
