#include "explain/steps.hpp"

#include "source/names.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

bool gave_nothing(const Transcript& run) {
  static const RE2 says_so(R"(\bNone\b)", RE2::Latin1);
  return run.returned == "None" ||
         (run.failed_check && RE2::PartialMatch(run.failed_check->message, says_so));
}

ShownStep shown_step(const Moment& moment, const Submission& submission) {
  constexpr int reach = 4;
  constexpr std::size_t longest = 160;
  ShownStep step{moment, source_line(submission, moment.place)};
  const auto lines = split(submission.text_of(moment.place.file), '\n');
  const int first =
      std::max(1, std::min(moment.place.line + reach, static_cast<int>(lines.size())) - 2 * reach);
  for (int line = first; line <= first + 2 * reach && line <= std::ssize(lines); ++line) {
    SourceLine each = source_line(submission, {moment.place.file, line});
    each.text = shorten(
        replace_all(replace_all(lines[static_cast<std::size_t>(line - 1)], "\r", ""), "\t", "    "), longest);
    if (each.cell.cell == step.source.cell.cell) step.around.push_back(std::move(each));
  }
  return step;
}

std::optional<AtHand> at_hand(const ShownStep& last, const Uncaught& error, const Syntax& syntax) {
  constexpr std::size_t most = 4;
  // Such a line has variables of its own, which may have the names of those that are seen.
  static const RE2 has_a_scope(R"(\S.*\bfor\b.*\bin\b|\blambda\b|->)", RE2::Latin1);
  if (error.place != last.moment.place || error.is_deliberate || contains(error.type, "NameError") ||
      RE2::PartialMatch(last.source.text, has_a_scope))
    return std::nullopt;
  AtHand found{.is_about_an_index = contains(error.type, "Index")};
  static const RE2 indexing(
      R"(([\w.]+(?:(?:\[(?:[^\[\]]|\[[^\]]*\])*\])+|\.(?:get|set|charAt|substring|pop|remove)\([^)]*\))))",
      RE2::Latin1);
  std::string culprits;
  std::string part;
  for (re2::StringPiece rest(last.source.text);
       found.is_about_an_index && RE2::FindAndConsume(&rest, indexing, &part);)
    culprits += part + " ";
  for (const std::string& name : names_in(culprits.empty() ? last.source.text : culprits, syntax)) {
    const auto held = std::ranges::find(last.moment.variables, name, &Holding::name);
    // What the line was to set has no part in it.
    const bool is_only_set =
        RE2::PartialMatch(last.source.text, RE2("^" + RE2::QuoteMeta(name) + R"(\s*=[^=])")) &&
        !has(names_in(last.source.text.substr(name.size()), syntax), name);
    if (held != last.moment.variables.end() && !is_only_set && !has(found.variables, *held) &&
        found.variables.size() < most)
      found.variables.push_back(*held);
  }
  return found.variables.empty() ? std::nullopt : std::optional(found);
}

// Only if that was the last thing to happen. A test may also call a method that has nothing to give.
std::optional<RanOffItsEnd> ran_off_its_end(const Moment& last, const Transcript& run) {
  const Strings test = lines_of(run.test_code);
  const bool is_what_was_checked = test.empty() || contains(test.back(), last.function + "(");
  return last.runs_off_the_end && is_what_was_checked ? std::optional(RanOffItsEnd{last.function})
                                                      : std::nullopt;
}

}  // namespace

bool is_explained_by_steps(const Transcript& run) { return run.uncaught || gave_nothing(run); }

void add_steps(std::vector<Mistake>& mistakes, const Inquiry& inquiry) {
  constexpr std::size_t most_mistakes = 3;
  const auto& submission = inquiry.evidence.submission;
  for (std::size_t i = 0; submission && i < std::min(mistakes.size(), most_mistakes); ++i) {
    Mistake& mistake = mistakes[i];
    const CaseStory& example = inquiry.cases[mistake.example];
    const Fault& fault = mistake.fault;
    if (example.wanted.hidden || example.verdict == Verdict::not_run || fault.kind == Fault::Kind::build)
      continue;
    const bool is_in_the_output = fault.kind == Fault::Kind::output || fault.kind == Fault::Kind::order;
    const std::size_t wrong_at = is_in_the_output ? fault.at.actual : std::string::npos;
    const Probe* probe = inquiry.prober({Ask::Kind::steps, example.wanted.name, {.wrong_at = wrong_at}});
    if (probe == nullptr || probe->moments.empty()) continue;
    for (const Moment& each : probe->moments) mistake.steps.push_back(shown_step(each, *submission));
    if (is_in_the_output) continue;
    const Transcript& run = example.actual;
    if (const auto found = run.uncaught
                               ? at_hand(mistake.steps.back(), *run.uncaught, submission->language.syntax)
                               : std::nullopt)
      mistake.remarks.emplace_back(*found);
    if (const auto found = gave_nothing(run) && fault.kind == Fault::Kind::result
                               ? ran_off_its_end(probe->moments.back(), run)
                               : std::nullopt)
      mistake.remarks.emplace_back(*found);
  }
}

}  // namespace grader
