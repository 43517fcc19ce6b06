#include "grade/seeds.hpp"

#include <fmt/format.h>

#include "shim/settings.h"

namespace grader {
namespace {

struct Calls {
  std::vector<const TraceEvent*> seeds;
  std::vector<const TraceEvent*> draws;
};

Calls calls_before(const Trace& trace, std::size_t offset) {
  Calls calls{trace.all(SHIM_EVENT_SEED), trace.all(SHIM_EVENT_DRAW)};
  for (auto* list : {&calls.seeds, &calls.draws})
    std::erase_if(*list, [&](const TraceEvent* event) { return event->offset > offset; });
  return calls;
}

// Events lie in one array, so their addresses give their order.
const TraceEvent* seed_in_force(const Calls& calls, const TraceEvent* draw) {
  const auto after = std::ranges::upper_bound(calls.seeds, draw);
  return after == calls.seeds.begin() ? nullptr : *std::prev(after);
}

// Where the last line before the divergence was asked for.
std::size_t last_wait(const Trace& trace, std::size_t offset) {
  std::size_t last = 0;
  for (const TypedLine& line : trace.transcript.typed) last = line.offset <= offset ? line.offset : last;
  return last;
}

SeedFault explain_values(const Calls& theirs, const Calls& ours, std::size_t index, const Trace& candidate,
                         long long clock) {
  const TraceEvent* wanted = seed_in_force(theirs, theirs.draws[index]);
  const TraceEvent* used = seed_in_force(ours, ours.draws[index]);
  if (used == nullptr) {
    const auto all_seeds = candidate.all(SHIM_EVENT_SEED);
    if (!all_seeds.empty())
      return {"rand() before srand()",
              "Your program calls rand() before it has seeded with srand(); seed first.", ours.draws[index]};
    return {"a missing srand()",
            fmt::format("Your program never seeded rand(); it should call srand() first (here with {}).",
                        wanted == nullptr ? 1 : wanted->value),
            ours.draws[index]};
  }
  if (index > 0 && used > ours.draws[index - 1] && (wanted == nullptr || wanted < theirs.draws[index - 1])) {
    return {"a repeated srand()",
            "Your program seeded again before drawing another number, which restarts the sequence; call "
            "srand() once, outside the loop.",
            used};
  }
  if (wanted == nullptr)
    return {"a wrong seed",
            fmt::format("Your program seeded with {}, expected no call of srand().", used->value), used};
  if (wanted->value == used->value)
    return {"a missing srand()",
            fmt::format("Your program should have seeded again, with {}, before this number.", wanted->value),
            ours.draws[index]};
  const bool from_clock = used->value == static_cast<unsigned>(clock);
  return {"a wrong seed",
          fmt::format(
              "Your program seeded with {}, expected {} for this input{}.", used->value, wanted->value,
              from_clock ? "; this task does not seed from the time" : ", so it gets other random numbers"),
          used};
}

}  // namespace

std::optional<SeedFault> compare_seeding(const Trace& reference, const Trace& candidate, Position divergence,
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
        std::ranges::count_if(calls.draws, [&](const TraceEvent* draw) { return draw->offset < wait; }));
  };
  const std::size_t due = by_last_prompt(theirs, last_wait(reference, divergence.expected));
  const std::size_t drawn = by_last_prompt(ours, last_wait(candidate, divergence.actual));
  if (candidate.all(SHIM_EVENT_DRAW).empty() && due > 0)
    return SeedFault{"no call of rand()",
                     "Your program has not called rand(), which this task takes its random numbers from.",
                     nullptr};
  if (ours.draws.size() < due) {
    return SeedFault{"too few calls of rand()",
                     fmt::format("By here your program has called rand() {}, expected {}; draw a new number "
                                 "each time that one is due.",
                                 plural(ours.draws.size(), "time"), due),
                     ours.draws.empty() ? nullptr : ours.draws.back()};
  }
  if (drawn > theirs.draws.size()) {
    return SeedFault{
        "too many calls of rand()",
        fmt::format(
            "By here your program has called rand() {}, expected {}, so it is using other random numbers.",
            plural(drawn, "time"), theirs.draws.size()),
        ours.draws[theirs.draws.size()]};
  }
  return std::nullopt;
}

}  // namespace grader
