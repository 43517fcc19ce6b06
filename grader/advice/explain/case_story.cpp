#include "explain/case_story.hpp"

#include <variant>

#include "explain/diagnosis.hpp"
#include "explain/misorder.hpp"
#include "explain/snippets.hpp"
#include "judge/compared.hpp"
#include "model/value.hpp"
#include "text/digest.hpp"
#include "text/unicode.hpp"

namespace grader {

Divergence divergence_at(const Fault& fault, std::string_view expected, std::string_view actual,
                         Position at) {
  const auto line_around = [](std::string_view text, std::size_t offset) {
    constexpr std::size_t most_each_way = 1000;
    const std::size_t start =
        std::max(line_start(text, offset), character_start(text, offset - std::min(offset, most_each_way)));
    return shorten(text.substr(start, std::min(line_end(text, offset) + 1, text.size()) - start),
                   2 * most_each_way);
  };
  const std::size_t start = line_start(actual, at.actual);
  return {.offset = at.actual,
          .line = line_number(actual, at.actual),
          .column = 1 + static_cast<int>(count_characters(actual.substr(
                            start, std::max(start, character_start(actual, at.actual)) - start))),
          .expected = line_around(expected, at.expected),
          .actual = line_around(actual, at.actual),
          .fault = fault};
}

namespace {

// A program that gives up with a failing status has often said why.
void add_last_words(const Transcript& actual, Fault& early_end) {
  auto* cut_short = std::get_if<CutShort>(&early_end.what);
  const std::string_view said = trim(actual.errors);
  if (cut_short == nullptr || said.empty()) return;
  cut_short->error = actual.uncaught ? actual.uncaught->type + ": " + actual.uncaught->message
                                     : std::string(said.substr(0, said.find('\n')));
  early_end.likeness = {
      Likeness::Family::error, 0, {shape_of(cut_short->error.substr(0, cut_short->error.find(':')))}};
}

void tell_order(CaseStory& story, const Matcher& matcher) {
  const auto broken = check_order(story.wanted, story.actual, matcher);
  if (!broken) return;
  const Fault& fault = story.faults.emplace_back(fault_from(*broken, story.wanted, story.actual));
  if (story.divergence) return;
  // The outputs match, so the dialogues part where the first of them waits.
  const auto due = matcher.counterparts({}, fault.at.expected);
  const std::size_t offset = std::min(fault.at.actual, due.empty() ? fault.at.actual : due.front());
  story.divergence = divergence_at(fault, story.wanted.expected.output, story.actual.output,
                                   {fault.at.expected - (fault.at.expected > 0 ? 1 : 0), offset});
}

void tell_output(CaseStory& story, bool ended_well) {
  const Case& wanted = story.wanted;
  const Transcript& actual = story.actual;
  const Matcher matcher(wanted.expected, actual.output, wanted.comparison, actual.typed);
  Diagnosis diagnosis = diagnose(wanted.expected, actual, matcher);
  if (diagnosis.faults.empty()) {
    if (ended_well) tell_order(story, matcher);
    return;
  }
  if (diagnosis.cut_short && ended_well && !actual.exited_with(0))
    add_last_words(actual, diagnosis.faults.back());
  const Fault& first = diagnosis.faults.front();
  const auto misread = misread_before(first, wanted, actual, matcher);
  story.divergence = divergence_at(misread.value_or(first), wanted.expected.output, actual.output, first.at);
  if (misread) return story.faults.push_back(*misread);
  if (diagnosis.cut_short && !ended_well) diagnosis.faults.pop_back();
  story.faults = std::move(diagnosis.faults);
  const Matcher looser(wanted.expected, actual.output, wanted.comparison, actual.typed, Strictness::cosmetic);
  if (ended_well && !looser.mismatch()) tell_order(story, looser);
}

Fault fault_for(const Unmet& unmet) {
  const bool is_extra = unmet.how == Unmet::How::extra_line;
  Fault fault{
      .cause = is_extra                ? Cause::extra_output
               : unmet.nearest.empty() ? Cause::missing_output
                                       : Cause::other,
      .what = unmet,
      .likeness = {Likeness::Family::pattern, 1 + static_cast<int>(unmet.how), {shape_of(unmet.text)}},
      .at = unmet.at,
      .recovered = true};
  if (is_extra) fault.blamed = unmet.at.actual;
  if (!unmet.nearest.empty()) fault.blamed = unmet.at.actual - 1;
  return fault;
}

void tell_unmet(CaseStory& story, const std::vector<Unmet>& unmet, bool ended_well) {
  // What a program that crashed has left out, it may only not have got to.
  for (const Unmet& each : unmet) {
    if (ended_well) story.faults.push_back(fault_for(each));
  }
  const Fault first = fault_for(unmet.front());
  story.divergence = divergence_at(first, story.wanted.expected.output, story.actual.output, first.at);
}

// `written_as` is the case before it was restated for its output.
void tell_files(CaseStory& story, const Case& written_as) {
  for (const auto& [name, content] : story.wanted.expected_files) {
    const auto found = story.actual.files.find(name);
    Expectation expected{.output = content};
    Transcript written;
    Fault fault{.cause = Cause::missing_output, .what = MissingFile{}, .likeness = {Likeness::Family::file}};
    if (found != story.actual.files.end()) {
      written.output = found->second;
      const Compared both = compared_file(written_as, content, written.output);
      expected = both.wanted.expected;
      const auto faults =
          !both.unmet.empty()
              ? std::vector{fault_for(both.unmet.front())}
              : diagnose(expected, written, Matcher(expected, written.output, story.wanted.comparison))
                    .faults;
      if (faults.empty()) continue;
      fault = faults.front();
    }
    fault.kind = Fault::Kind::file;
    fault.blamed.reset();
    fault.file = {name, line_number(written.output, fault.at.actual)};
    if (!story.divergence) story.divergence = divergence_at(fault, expected.output, written.output, fault.at);
    story.faults.push_back(std::move(fault));
  }
}

void tell_ending(CaseStory& story, Position end) {
  const Transcript& actual = story.actual;
  if (actual.ending == Ending(Stopped::diverged) && !story.faults.empty()) return;
  const BadEnding ending{actual.ending, actual.uncaught, story.wanted.conditions.limits,
                         actual.met_end_of_input() && !ends_within_a_line(story.wanted)};
  const Likeness likeness{
      Likeness::Family::ending, 0, {digest_of(actual.ending), actual.uncaught.value_or(Uncaught{}).type}};
  story.faults.push_back({.kind = Fault::Kind::ending, .what = ending, .likeness = likeness, .at = end});
  if (story.divergence && story.faults.size() == 1) story.divergence->fault.what = ending;
}

void tell_ruling(CaseStory& story, const Ruling& ruling) {
  const std::string& output = story.actual.output;
  const std::size_t shown = ruling.about.empty() ? std::string::npos : output.rfind(ruling.about);
  Fault fault{.kind = Fault::Kind::ruling,
              .what = ruling,
              .likeness = {Likeness::Family::ruling,
                           static_cast<int>(ruling.kind),
                           {shape_of(ruling.title.empty() ? ruling.message : ruling.title)}},
              .at = {0, std::min(shown, output.size())}};
  if (shown != std::string::npos) fault.blamed = shown;
  if (ruling.kind == Ruling::Kind::fail) story.divergence = divergence_at(fault, "", output, fault.at);
  story.faults.push_back(std::move(fault));
}

void tell_faults(CaseStory& story, const Case& written_as, const std::vector<Unmet>& unmet) {
  const Case& wanted = story.wanted;
  const Transcript& actual = story.actual;
  const Position end{wanted.expected.output.size(), actual.output.size()};
  const bool ended_well = !ended_badly(wanted, actual);
  if (const auto& check = actual.failed_check)
    return story.faults.push_back(
        {.kind = Fault::Kind::result,
         .what = *check,
         .likeness = {Likeness::Family::result, 2 + static_cast<int>(check->kind)}});
  if (ended_well && !result_matches(wanted, actual)) {
    const bool printed_it = wanted.returns && !trim(actual.output).empty() &&
                            trim(actual.output) == parse_value(*wanted.returns).text &&
                            actual.output != wanted.expected.output;
    story.faults.push_back(
        {.kind = Fault::Kind::result,
         .what = WrongResult{actual.returned, wanted.returns, wanted.raises, printed_it, actual.cut_short},
         .likeness = {Likeness::Family::result, wanted.raises.empty() ? 0 : 1}});
    return;
  }
  if (const auto& ruling = actual.ruling;
      ruling && ruling->kind != Ruling::Kind::pass && (ended_well || ruling->kind == Ruling::Kind::review))
    return tell_ruling(story, *ruling);
  if (!unmet.empty()) {
    tell_unmet(story, unmet, ended_well);
  } else if (!wanted.is_played()) {
    tell_output(story, ended_well);
  }
  if (!ended_well) return tell_ending(story, end);
  if (ended_too_soon(wanted, actual) && story.faults.empty())
    story.faults.push_back({.kind = Fault::Kind::exit_code,
                            .what = NotWaiting{},
                            .likeness = {Likeness::Family::status, 1},
                            .at = end});
  tell_files(story, written_as);
  if (wanted.exit_code && actual.exited() && !wanted.accepts_status_of(actual)) {
    story.faults.push_back({.kind = Fault::Kind::exit_code,
                            .what = WrongStatus{std::get<Exited>(actual.ending).code, *wanted.exit_code},
                            .likeness = {Likeness::Family::status},
                            .at = end});
  }
}

void tell_loose_faults(CaseStory& story) {
  const Case wanted = story.wanted;
  Compared both = compared(wanted, story.actual);
  story.wanted = std::move(both.wanted);
  std::swap(story.actual, both.actual);
  tell_faults(story, wanted, both.unmet);
  std::swap(story.actual, both.actual);
  story.prompts = std::move(both.prompts);
  for (Fault& fault : story.faults) restore_offsets(fault, story.prompts);
  if (auto& divergence = story.divergence; divergence && divergence->fault.is_in_dialogue()) {
    restore_offsets(divergence->fault, story.prompts);
    Divergence restored = divergence_at(divergence->fault, "", story.actual.output,
                                        {0, story.prompts.in_whole(divergence->offset)});
    restored.expected = divergence->expected;
    divergence = std::move(restored);
  }
}

}  // namespace

void restore_offsets(Fault& fault, const Cuts& prompts) {
  if (!fault.is_in_dialogue()) return;
  fault.at.actual = prompts.in_whole(fault.at.actual);
  if (fault.blamed) fault.blamed = prompts.in_whole(*fault.blamed);
  if (auto* difference = std::get_if<Difference>(&fault.what))
    difference->offset = prompts.in_whole(difference->offset);
}

CaseStory story_of(const Case& wanted, const Transcript& actual, Verdict verdict) {
  CaseStory story{wanted, actual, verdict};
  const bool is_in_doubt = actual.ruling && actual.ruling->kind == Ruling::Kind::review;
  if (verdict == Verdict::pass || (verdict == Verdict::not_run && !is_in_doubt)) return story;
  wanted.is_loose() ? tell_loose_faults(story) : tell_faults(story, wanted, {});
  for (Fault& fault : story.faults)
    std::tie(fault.snippet, fault.likeness.within) =
        std::pair(code_behind(wanted, actual), subject_of(wanted));
  if (story.divergence) story.divergence->fault.snippet = code_behind(wanted, actual);
  return story;
}

}  // namespace grader
