#include "explain/seeds.hpp"

#include <iterator>

#include "explain/trace.hpp"

namespace grader {
namespace {

struct Calls {
  std::vector<const Event*> seeds;
  std::vector<const Event*> draws;
};

Calls calls_before(const Probe& trace, std::size_t offset) {
  Calls calls{events_of(trace, Event::Kind::seed), events_of(trace, Event::Kind::draw)};
  for (auto* list : {&calls.seeds, &calls.draws})
    std::erase_if(*list, [&](const Event* event) { return event->offset > offset; });
  return calls;
}

// Events lie in one array, so their addresses give their order.
const Event* seed_in_force(const Calls& calls, const Event* draw) {
  const auto after = std::ranges::upper_bound(calls.seeds, draw);
  return after == calls.seeds.begin() ? nullptr : *std::prev(after);
}

// Where the last line before the divergence was asked for.
std::size_t last_wait(const Probe& trace, std::size_t offset) {
  std::size_t last = 0;
  for (const TypedLine& line : trace.transcript.typed) last = line.offset <= offset ? line.offset : last;
  return last;
}

SeedFault explain_values(const Calls& theirs, const Calls& ours, std::size_t index, const Probe& candidate,
                         long long clock) {
  const Event* wanted = seed_in_force(theirs, theirs.draws[index]);
  const Event* used = seed_in_force(ours, ours.draws[index]);
  using enum WrongSeed::How;
  const std::size_t due = wanted == nullptr ? 1 : wanted->value;
  if (used == nullptr)
    return {{events_of(candidate, Event::Kind::seed).empty() ? never_seeded : drawn_first, 0, due},
            ours.draws[index]};
  if (index > 0 && used > ours.draws[index - 1] && (wanted == nullptr || wanted < theirs.draws[index - 1]))
    return {{seeded_again}, used};
  if (wanted == nullptr) return {{seed_not_wanted, used->value}, used};
  if (due == used->value) return {{not_seeded_again, due, due}, ours.draws[index]};
  return {{other_seed, used->value, due, used->value == static_cast<unsigned>(clock)}, used};
}

}  // namespace

std::optional<SeedFault> compare_seeding(const Probe& reference, const Probe& candidate, Position divergence,
                                         long long clock) {
  const Calls theirs = calls_before(reference, divergence.expected);
  const Calls ours = calls_before(candidate, divergence.actual);
  if (theirs.draws.empty()) return std::nullopt;
  for (std::size_t i = 0; i < std::min(theirs.draws.size(), ours.draws.size()); ++i) {
    if (theirs.draws[i]->value != ours.draws[i]->value)
      return explain_values(theirs, ours, i, candidate, clock);
  }
  // A program may draw a little earlier or later and still be right, so counts are compared only up to the
  // last prompt, by when each has the numbers that it asks about.
  const auto by_last_prompt = [](const Calls& calls, std::size_t wait) {
    return static_cast<std::size_t>(
        std::ranges::count_if(calls.draws, [&](const Event* draw) { return draw->offset < wait; }));
  };
  const std::size_t due = by_last_prompt(theirs, last_wait(reference, divergence.expected));
  const std::size_t drawn = by_last_prompt(ours, last_wait(candidate, divergence.actual));
  using enum WrongSeed::How;
  if (events_of(candidate, Event::Kind::draw).empty() && due > 0) return SeedFault{{no_draw}};
  if (ours.draws.size() < due)
    return SeedFault{{too_few_draws, ours.draws.size(), due},
                     ours.draws.empty() ? nullptr : ours.draws.back()};
  if (drawn > theirs.draws.size())
    return SeedFault{{too_many_draws, drawn, theirs.draws.size()}, ours.draws[theirs.draws.size()]};
  return std::nullopt;
}

}  // namespace grader
