#include "explain/undefined.hpp"

#include <variant>

#include "explain/trace.hpp"
#include "explain/warnings.hpp"
#include "repair/proposals.hpp"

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

bool has_indices(const Submission& submission) {
  return std::ranges::any_of(submission.files, [&](const auto& file) {
    const Tokens code = statements_of(tokenize(file.second.text, submission.language.syntax));
    return file.second.is_students() &&
           std::ranges::adjacent_find(code, [](const Token& open, const Token& next) {
             return open.text == "[" && next.text != "]";
           }) != code.end();
  });
}

void mention_missing_return(Mistake& mistake, const Built& built) {
  const auto warning = std::ranges::find_if(built.diagnostics, [](const Diagnostic& each) {
    return each.place && hazard_in(each) == Hazard::no_return;
  });
  if (warning != built.diagnostics.end()) mistake.remarks.emplace_back(*warning);
}

// The first variable that is declared with no value, and whose next mention reads it.
std::optional<Usage> read_before_it_is_set(const Submission& submission) {
  for (const auto& [name, file] : submission.files) {
    if (!can_be_tweaked(file)) continue;
    const Drafts code(name, file.text, submission.language);
    for (const Variable& each : code.variables.all()) {
      std::size_t next = each.token + 1;
      while (each.starts_unset && next < each.scope.end && code.variables.at(next) != &each) ++next;
      if (!each.starts_unset || !each.is_plain() || next >= each.scope.end) continue;
      const bool is_set = code.tree.word(next + 1) == "=" || one_of(code.tree.word(next - 1), {">>", "&"});
      if (!is_set) return Usage{code.place_of(each.token), std::string(each.name)};
    }
  }
  return std::nullopt;
}

}  // namespace

void explain_crash(Mistake& mistake, const Probe& trace, const Inquiry& inquiry) {
  const auto crashes = events_of(trace, Event::Kind::crash);
  if (!crashes.empty()) inquiry.point(mistake, Pointer::Role::crashed, place_of(crashes.front()));
  const Transcript& actual = inquiry.cases[mistake.example].actual;
  if (!std::holds_alternative<Signalled>(actual.ending) || actual.uncaught) return;
  mention_misuse(mistake, inquiry);
  mention_warning(mistake, inquiry.built_for(inquiry.cases[mistake.example]).diagnostics, Reach::same_line);
  if (mistake.remarks.empty())
    mention_missing_return(mistake, inquiry.built_for(inquiry.cases[mistake.example]));
}

void look_for_misuse(Mistake& mistake, const Inquiry& inquiry) {
  const Built& built = inquiry.built_for(inquiry.cases[mistake.example]);
  if (!built.can.lines || !inquiry.evidence.submission) return;
  const bool may_lack_a_return = std::ranges::any_of(
      built.diagnostics, [](const Diagnostic& each) { return hazard_in(each) == Hazard::no_return; });
  // A build with the sanitizers takes a second.
  if (!may_lack_a_return && !has_indices(*inquiry.evidence.submission)) return;
  const std::size_t known = mistake.remarks.size();
  mention_misuse(mistake, inquiry);
  if (mistake.remarks.size() == known) mention_missing_return(mistake, built);
}

std::optional<RelianceOnZero> find_reliance_on_zero(const Inquiry& inquiry) {
  constexpr int most_cases_tried = 12;
  int tried = 0;
  for (std::size_t i = 0; i < inquiry.cases.size() && tried < most_cases_tried; ++i) {
    const CaseStory& story = inquiry.cases[i];
    if (story.wanted.hidden || !story.actual.exited() || story.verdict == Verdict::not_run ||
        !inquiry.built_for(story).can.lines)
      continue;
    if (story.actual.drew_by_chance || inquiry.built_for(story).out_of_reach) continue;
    ++tried;
    const Probe* junk = inquiry.ask(Ask::Kind::with_junk, story);
    if (junk == nullptr || (junk->transcript.output == story.actual.output &&
                            junk->transcript.returned == story.actual.returned))
      continue;
    Mistake blamed{.example = i};
    if (mention_analysis(blamed, inquiry)) {
      const auto& warning = std::get<Diagnostic>(blamed.remarks.front());
      return RelianceOnZero{i, name_in_signature(warning.subject), inquiry.line_at(warning.place)};
    }
    const auto unset =
        inquiry.evidence.submission ? read_before_it_is_set(*inquiry.evidence.submission) : std::nullopt;
    return unset ? RelianceOnZero{i, unset->name, inquiry.line_at(unset->place)} : RelianceOnZero{i};
  }
  return std::nullopt;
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
  // What lies past the end of an array was never set either, but the index is the mistake.
  const Probe* checked = inquiry.ask(Ask::Kind::sanitize, example);
  if (checked == nullptr || !checked->misuse || checked->misuse->kind == Misuse::Kind::unset_value) {
    mistake.remarks.emplace_back(Advice::unset_memory);
    if (!mention_warning(mistake, built.diagnostics, Reach::anywhere)) mention_analysis(mistake, inquiry);
  }
  mention_misuse(mistake, inquiry);
  return true;
}

}  // namespace grader
