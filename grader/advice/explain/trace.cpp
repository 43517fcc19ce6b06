#include "explain/trace.hpp"

#include <set>

#include "source/tokens.hpp"

namespace grader {

const Event* writer_of(const Probe& trace, std::size_t offset) {
  const auto found = std::ranges::find_if(trace.events, [&](const Event& event) {
    return event.kind == Event::Kind::write && event.offset <= offset && offset - event.offset < event.value;
  });
  return found == trace.events.end() ? nullptr : &*found;
}

std::vector<const Event*> events_of(const Probe& trace, Event::Kind kind) {
  std::vector<const Event*> found;
  for (const Event& event : trace.events) {
    if (event.kind == kind) found.push_back(&event);
  }
  return found;
}

std::optional<Place> place_of(const Event* event) {
  return event == nullptr || event->stack.empty() ? std::nullopt : std::optional(event->stack.front());
}

std::optional<Place> loop_around(const std::vector<const Event*>& events, const Submission& submission) {
  std::vector<std::vector<Place>> stacks;
  for (const Event* event : events) {
    if (!event->stack.empty()) stacks.emplace_back(event->stack.rbegin(), event->stack.rend());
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
    const Syntax& syntax = submission.language.syntax;
    const Tokens statements = statements_of(tokenize(submission.text_of(file), syntax));
    const int first = seen.begin()->line;
    const int last = seen.rbegin()->line;
    if (const auto line = syntax.has_braces()
                              ? enclosing_loop(statements, first, last)
                              : enclosing_indented_loop(submission.text_of(file), first, last))
      loop = Place{file, *line};
    if (seen.size() > 1) break;
  }
  return loop;
}

}  // namespace grader
