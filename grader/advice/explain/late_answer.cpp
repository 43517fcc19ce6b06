#include "explain/late_answer.hpp"

#include "explain/trace.hpp"

namespace grader {
namespace {

std::string_view printed_after_input_ended(const Transcript& run) {
  return trim(std::string_view(run.output)
                  .substr(std::min(run.end_of_input_at.value_or(SIZE_MAX), run.output.size())));
}

// Some tasks are to read until the input ends. The reference knows. Without one, such a program shows itself
// by taking every further line that it is given.
bool waits_needlessly(const CaseStory& story, const Inquiry& inquiry) {
  if (only_finished_its_line(story, inquiry)) return false;
  if (const Probe* model = inquiry.ask(Ask::Kind::run_reference, story))
    return printed_after_input_ended(model->transcript).empty();
  const Probe* longer = inquiry.ask(Ask::Kind::more_input, story);
  return longer != nullptr && longer->transcript.exited() && !longer->transcript.met_end_of_input() &&
         longer->transcript.output == story.actual.output;
}

}  // namespace

bool only_finished_its_line(const CaseStory& story, const Inquiry& inquiry) {
  if (!ends_within_a_line(story.wanted)) return false;
  const Probe* longer = inquiry.ask(Ask::Kind::more_input, story);
  return longer == nullptr || longer->transcript.typed.size() <= story.wanted.input.size();
}

std::optional<LateAnswer> find_late_answer(const Inquiry& inquiry) {
  constexpr int most_cases_tried = 3;
  int tried = 0;
  for (std::size_t i = 0; i < inquiry.cases.size() && tried < most_cases_tried; ++i) {
    const CaseStory& story = inquiry.cases[i];
    const std::string_view rest = printed_after_input_ended(story.actual);
    if (!story.passed() || story.wanted.hidden || rest.empty()) continue;
    ++tried;
    if (!waits_needlessly(story, inquiry)) continue;
    LateAnswer late{i, std::string(rest.substr(0, rest.find('\n')))};
    if (const Probe* trace = inquiry.trace_of(story)) {
      const auto reads = events_of(*trace, Event::Kind::read);
      if (!reads.empty()) late.read = inquiry.line_at(place_of(reads.back()));
    }
    return late;
  }
  return std::nullopt;
}

}  // namespace grader
