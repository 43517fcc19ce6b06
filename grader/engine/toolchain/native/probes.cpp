#include "toolchain/native/probes.hpp"

#include <re2/re2.h>

#include <cstdint>
#include <iterator>
#include <set>

#include "shim/settings.h"
#include "toolchain/native/debug_info.hpp"
#include "toolchain/native/sanitizer.hpp"

namespace grader {

std::vector<Event> read_shim_trace(std::string_view log, const Build& build) {
  using Kind = Event::Kind;
  static const std::map<char, Kind> kinds{{SHIM_EVENT_WRITE, Kind::write}, {SHIM_EVENT_READ, Kind::read},
                                          {SHIM_EVENT_SEED, Kind::seed},   {SHIM_EVENT_DRAW, Kind::draw},
                                          {SHIM_EVENT_CRASH, Kind::crash}, {SHIM_EVENT_SAMPLE, Kind::sample}};
  constexpr std::size_t most_events = 25'000;

  constexpr std::size_t most_words = 64;
  std::optional<DebugInfo> debug;
  if (build.built.can.lines) debug.emplace(build);
  std::map<std::size_t, std::optional<Place>> places;
  std::vector<Event> events;
  for (const std::string_view line : split(log, '\n')) {
    const auto words = split(line, ' ');
    if (words.size() < 3 || words[0].empty() || !kinds.contains(words[0][0]) || events.size() == most_events)
      continue;
    const auto number = [&](std::size_t index) {
      return parse_number<std::size_t>(words[index]).value_or(0);
    };
    Event& event = events.emplace_back(Event{kinds.at(words[0][0]), number(1), number(2)});
    for (std::size_t i = 3; debug && i < std::min(words.size(), most_words); ++i) {
      const auto [known, fresh] = places.try_emplace(number(i));
      if (fresh) known->second = debug->place_of(known->first);
      if (const auto& place = known->second) event.stack.push_back(*place);
    }
  }
  return events;
}

std::optional<Misuse> read_sanitizer_report(const std::string& all_errors, const Build& build) {
  static const RE2 frame(R"(#\d+ 0x[0-9a-f]+ +\(\S*program\+0x([0-9a-f]+)\))", RE2::Latin1);
  const auto found = misuse_in(all_errors, build);
  if (!found) return std::nullopt;
  Misuse misuse = *found;
  const std::string errors = sanitizers_part(all_errors);
  const DebugInfo debug(build);
  std::uint64_t address = 0;
  for (re2::StringPiece rest(errors); !misuse.place && RE2::FindAndConsume(&rest, frame, RE2::Hex(&address));)
    misuse.place = debug.place_of(address);
  return misuse;
}

// The compiler calls a hook at the start of each stretch of straight-line code, and coverage.c notes which
// ran.
std::map<Place, bool> read_coverage_marks(std::string_view marks, const Build& build) {
  const DebugInfo debug(build);
  std::set<std::uint64_t> stretches{marks.size()};
  constexpr std::uint64_t to_return_address = 4;
  for (const auto& [address, symbol, from, target] : debug.elf().references()) {
    if (symbol == "__sanitizer_cov_trace_pc" && address + to_return_address < marks.size())
      stretches.insert(address + to_return_address);
  }
  // A line's first code decides: the joins and clean-ups after it carry its number without being its work.
  std::map<Place, bool> lines;
  const std::set<std::uint64_t> functions = debug.elf().function_starts();
  for (auto start = stretches.begin(); std::next(start) != stretches.end(); ++start) {
    constexpr std::uint64_t longest_call = 5;
    const std::uint64_t end = *std::next(start);
    bool was_reached = marks[*start] != 0;
    for (std::uint64_t address = *start; address + longest_call < end; ++address) {
      // A function's prologue comes before its first hook.
      if (functions.contains(address) && end < marks.size()) was_reached = marks[end] != 0;
      if (const auto place = debug.place_of(address)) lines.emplace(*place, was_reached);
    }
  }
  return lines;
}

}  // namespace grader
