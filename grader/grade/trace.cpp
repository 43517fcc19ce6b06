#include "grade/trace.hpp"

#include "shim/settings.h"
#include "source/tokens.hpp"

namespace grader {

const TraceEvent* Trace::writer_of(std::size_t offset) const {
  const auto found = std::ranges::find_if(events, [&](const TraceEvent& event) {
    return event.kind == SHIM_EVENT_WRITE && event.offset <= offset && offset - event.offset < event.value;
  });
  return found == events.end() ? nullptr : &*found;
}

std::vector<const TraceEvent*> Trace::all(char kind) const {
  std::vector<const TraceEvent*> found;
  for (const TraceEvent& event : events) {
    if (event.kind == kind) found.push_back(&event);
  }
  return found;
}

Trace trace_run(Subject& subject, const Case& wanted, const Transcript& earlier) {
  RunRequest request = request_for(wanted);
  request.trace = true;
  request.wanted_files = {SHIM_TRACE_FILE};
  Limits& limits = request.conditions.limits;
  limits.output = std::min(limits.output, request.enough_output);
  limits.file_size = std::max(limits.file_size, 16 * megabyte);
  limits.time = 2 * limits.time + milliseconds(1000);
  if (earlier.ending == Ending(Stopped::cpu_time)) request.sample_after = milliseconds(100);
  if (earlier.ending == Ending(Stopped::wall_time)) request.sample_after = milliseconds(-700);
  Trace trace{subject.run(wanted, request), {}};
  // The program could have written this file itself, so nothing in it is trusted to be well formed.
  for (const std::string& line : lines_of(trace.transcript.files[SHIM_TRACE_FILE])) {
    const auto words = split(line, ' ');
    if (words.size() < 3 || words[0].empty()) continue;
    const auto number = [&](std::size_t index) {
      return parse_number<std::size_t>(words[index]).value_or(0);
    };
    TraceEvent& event = trace.events.emplace_back(TraceEvent{words[0][0], number(1), number(2), {}});
    for (std::size_t i = 3; i < words.size(); ++i) event.addresses.push_back(number(i));
  }
  return trace;
}

std::vector<Place> places_of(const std::vector<std::uint64_t>& addresses, const DebugInfo& debug) {
  std::vector<Place> places;
  for (const std::uint64_t address : addresses) {
    if (const auto place = debug.place_of(address)) places.push_back(*place);
  }
  return places;
}

std::optional<Place> loop_around(const std::vector<const TraceEvent*>& events, const DebugInfo& debug,
                                 const Submission& submission) {
  std::vector<std::vector<Place>> stacks;
  for (const TraceEvent* event : events) {
    auto places = places_of(event->addresses, debug);
    if (!places.empty()) stacks.emplace_back(places.rbegin(), places.rend());
  }
  // From main() inwards, for as long as every event is inside the same call.
  std::optional<Place> loop;
  for (std::size_t depth = 0; !stacks.empty(); ++depth) {
    std::set<Place> seen;
    for (const auto& stack : stacks) {
      if (depth >= stack.size()) return loop;
      seen.insert(stack[depth]);
    }
    const std::string& file = seen.begin()->file;
    const std::string text = submission.text_of(file);
    if (const auto line =
            enclosing_loop(statements_of(tokenize(text)), seen.begin()->line, seen.rbegin()->line))
      loop = Place{file, *line};
    if (seen.size() > 1) break;
  }
  return loop;
}

}  // namespace grader
