#include "toolchain/line_trace.hpp"

#include "shim/settings.h"

namespace grader {
namespace {

// Java gives a file's name without its folder.
std::optional<Place> own_place(std::string_view file, int line, const Build& build) {
  for (const auto& [name, own] : build.own_names) {
    if (base_name(name) == file) return Place{own, line};
  }
  return build.place_of(file, line);
}

}  // namespace

std::vector<Event> read_line_trace(std::string_view log, const Build& build) {
  static const std::map<char, Event::Kind> kinds{
      {SHIM_EVENT_WRITE, Event::Kind::write}, {SHIM_EVENT_READ, Event::Kind::read},
      {SHIM_EVENT_SEED, Event::Kind::seed},   {SHIM_EVENT_DRAW, Event::Kind::draw},
      {SHIM_EVENT_CRASH, Event::Kind::crash}, {SHIM_EVENT_SAMPLE, Event::Kind::sample}};
  constexpr std::size_t most_events = 25'000;
  constexpr std::size_t most_fields = 100;
  std::vector<Event> events;
  for (const std::string_view line : split(log, '\n')) {
    const auto fields = split(line, '\t');
    if (fields.size() < 3 || fields[0].empty() || !kinds.contains(fields[0][0]) ||
        events.size() == most_events)
      continue;
    Event& event =
        events.emplace_back(Event{kinds.at(fields[0][0]), parse_number<std::size_t>(fields[1]).value_or(0),
                                  parse_number<std::size_t>(fields[2]).value_or(0)});
    for (std::size_t i = 3; i + 1 < std::min(fields.size(), most_fields); i += 2) {
      if (const auto place =
              own_place(fields[i], std::max(1, parse_number<int>(fields[i + 1]).value_or(1)), build))
        event.stack.push_back(*place);
    }
  }
  return events;
}

}  // namespace grader
