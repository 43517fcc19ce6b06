#include "explain/undefined.hpp"

#include <variant>

#include "explain/trace.hpp"
#include "source/tokens.hpp"

namespace grader {
namespace {

void mention_misuse(Mistake& mistake, const Inquiry& inquiry) {
  const Probe* probe = inquiry.ask(Ask::Kind::sanitize, inquiry.cases[mistake.example]);
  if (probe == nullptr || !probe->misuse) return;
  mistake.remarks.emplace_back(*probe->misuse);
  const auto line = inquiry.line_at(probe->misuse->place);
  if (!line || points_at(mistake, *line)) return;
  // For a crash, where the damage is done matters more than where it came to light.
  if (mistake.fault.kind == Fault::Kind::ending) mistake.pointers.clear();
  mistake.pointers.push_back({Pointer::Role::goes_wrong, *line});
}

enum class Reach { same_line, anywhere };

bool mention_warning(Mistake& mistake, std::vector<Diagnostic> warnings, Reach reach) {
  const SourceLine pointed_at = mistake.pointers.empty() ? SourceLine{} : mistake.pointers.front().source;
  std::erase_if(warnings, [&](const Diagnostic& warning) {
    return !warning.place || !contains(warning.option, "uninitialized") ||
           (reach == Reach::same_line && warning.place->line != pointed_at.line);
  });
  if (warnings.empty()) return false;
  const Tokens tokens = tokenize(pointed_at.text);
  const auto about_the_line = std::ranges::find_if(warnings, [&](const Diagnostic& warning) {
    return std::ranges::count(tokens, warning.subject, &Token::text) > 0;
  });
  mistake.remarks.emplace_back(about_the_line == warnings.end() ? warnings.front() : *about_the_line);
  return true;
}

bool mention_analysis(Mistake& mistake, const Inquiry& inquiry) {
  const Probe* probe = inquiry.ask(Ask::Kind::analyse, inquiry.cases[mistake.example]);
  return probe != nullptr && mention_warning(mistake, probe->diagnostics, Reach::anywhere);
}

bool looks_like_garbage(const CaseStory& example, const Fault& fault) {
  constexpr std::size_t digits_of_an_address = 5;
  return fault.cause == Cause::number &&
         number_length(std::string_view(example.actual.output).substr(fault.at.actual)) >=
             number_length(std::string_view(example.wanted.expected.output).substr(fault.at.expected)) +
                 digits_of_an_address - 1;
}

}  // namespace

void explain_crash(Mistake& mistake, const Probe& trace, const Inquiry& inquiry) {
  const auto crashes = events_of(trace, Event::Kind::crash);
  if (!crashes.empty()) inquiry.point(mistake, Pointer::Role::crashed, place_of(crashes.front()));
  const Transcript& actual = inquiry.cases[mistake.example].actual;
  if (!std::holds_alternative<Signalled>(actual.ending) || actual.uncaught) return;
  mention_misuse(mistake, inquiry);
  mention_warning(mistake, inquiry.built_for(inquiry.cases[mistake.example]).diagnostics, Reach::same_line);
}

// If the result changes with what was left in memory, the program reads memory that it never set.
bool explain_unset_memory(Mistake& mistake, const Inquiry& inquiry) {
  const CaseStory& example = inquiry.cases[mistake.example];
  const Built& built = inquiry.built_for(example);
  const Probe* other = built.can.lines ? inquiry.ask(Ask::Kind::other_leftovers, example) : nullptr;
  if (other == nullptr) return false;
  const std::size_t through = line_end(example.actual.output, mistake.fault.at.actual);
  const bool has_same_result =
      mistake.fault.kind != Fault::Kind::result || other->transcript.returned == example.actual.returned;
  if (has_same_result &&
      other->transcript.output.substr(0, through) == example.actual.output.substr(0, through)) {
    return mention_warning(mistake, built.diagnostics,
                           mistake.fault.cause == Cause::number ? Reach::anywhere : Reach::same_line) ||
           (looks_like_garbage(example, mistake.fault) && mention_analysis(mistake, inquiry));
  }
  mistake.remarks.emplace_back(Advice::unset_memory);
  if (!mention_warning(mistake, built.diagnostics, Reach::anywhere)) mention_analysis(mistake, inquiry);
  mention_misuse(mistake, inquiry);
  return true;
}

}  // namespace grader
