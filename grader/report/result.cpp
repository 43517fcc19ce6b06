#include "report/result.hpp"

#include <fmt/format.h>

#include "explain/build_errors.hpp"
#include "report/word_build.hpp"
#include "report/word_build_errors.hpp"
#include "report/word_doubt.hpp"
#include "report/word_fault.hpp"
#include "report/word_machine.hpp"
#include "text/digest.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

bool could_not_be_run(const CaseStory& story) {
  return !story.faults.empty() && story.faults.front().kind == Fault::Kind::build;
}

// The failures first, and each only once.
std::string logs_of(const std::vector<CaseStory>& cases, const Evidence& evidence,
                    const std::optional<std::string>& group) {
  std::array<Strings, 2> logs;
  for (const CaseStory& story : cases) {
    if (group && story.wanted.group != *group) continue;
    const Built& built = evidence.built_for(story.wanted.name);
    const bool has_own_words = could_not_be_run(story) && (built.ok || built.log.empty()) && !built.stopped;
    const std::string log =
        has_own_words ? word(story.faults.front()).message + "\n" : log_of(built, evidence);
    if (Strings& list = logs.at(built.ok && !has_own_words ? 1 : 0); !has(list, log)) list.push_back(log);
  }
  return !logs[0].empty() || logs[1].empty() ? join(logs[0], "") : logs[1].front();
}

void add_groups(Result& result, const Evidence& evidence) {
  for (const GroupMark& mark : result.marks.groups) {
    GroupResult& group = result.groups.emplace_back(
        GroupResult{mark, result.built, logs_of(result.cases, evidence, mark.name)});
    for (const CaseStory& story : result.cases) {
      if (story.wanted.group != mark.name) continue;
      ++group.cases;
      if (story.passed()) ++group.cases_passed;
      if (could_not_be_run(story)) group.built = false;
    }
  }
}

void add_build(Result& result, const Evidence& evidence) {
  const Built& built = evidence.built_for("");
  result.built = evidence.has_built();
  result.all_built = result.built && std::ranges::none_of(result.cases, could_not_be_run);
  result.build_log =
      result.cases.empty() ? log_of(built, evidence) : logs_of(result.cases, evidence, std::nullopt);
  result.notes = notes_on_build(evidence);
  if (!evidence.submission) return;
  for (const Built& each : evidence.builds) {
    for (BuildError& error : build_errors_of(each, *evidence.submission)) {
      if (std::ranges::count(result.build_errors, error.source, &BuildError::source) == 0)
        result.build_errors.push_back(std::move(error));
    }
  }
  const auto first = std::ranges::find_if(built.diagnostics, &Diagnostic::is_error);
  if (!result.built && !built.stopped && first != built.diagnostics.end())
    result.lines_before_error = first->log_line;
}

std::string word_late_answer(const LateAnswer& late, const Result& result) {
  return fmt::format(
      "In case {}, your program waits for one more line of input before it prints {}. It passes because the "
      "input ends there, "
      "but at a keyboard it would seem to hang. {}",
      result.cases[late.example].wanted.name, in_quotes(late.held_back),
      late.read ? fmt::format("The read that waits is at {}:{}:  {}", late.read->file, late.read->line,
                              late.read->text)
                : "Look for a read too many.");
}

std::string word_reliance(const RelianceOnZero& reliance, const Result& result) {
  return fmt::format(
      "In case {}, your program reads {} that was never set. Here that holds 0, but elsewhere it can hold "
      "anything, so give it a first value.{}",
      result.cases[reliance.example].wanted.name,
      reliance.variable.empty() ? "memory" : fmt::format("a variable, `{}`,", reliance.variable),
      reliance.source ? fmt::format(" See {}:{}:  {}", reliance.source->file, reliance.source->line,
                                    reliance.source->text)
                      : "");
}

// The same error is listed once, wherever it is. It takes no price, since no case has shown what else is
// wrong.
void blame_the_build(Result& result, const Built& built) {
  const auto error = std::ranges::find_if(built.diagnostics, &Diagnostic::is_error);
  const std::string said = error == built.diagnostics.end() ? "" : shorten(error->text, 200);

  const std::string words =
      "The program does not build" + (result.fatal_error() != nullptr ? ". " + word(*result.fatal_error())
                                      : said.empty()                  ? "."
                                                                      : ": " + said);
  result.labels.push_back({"build:" + digest_of(shape_of(said)).substr(0, 12), words, words});
}

void add_labels(Result& result) {
  for (const Mistake& mistake : result.mistakes) {
    const Fault& fault = mistake.fault;
    const bool varies = (fault.kind == Fault::Kind::output && !is_slip(fault.cause) &&
                         fault.cause != Cause::missing_output) ||
                        fault.kind == Fault::Kind::result || fault.kind == Fault::Kind::build;
    const auto [title, message] = word(fault, Audience::instructor);
    result.grounds.mistakes.push_back({mistake.id(), mistake.cases, !fault.slip.empty()});
    result.labels.push_back(
        {"mistake:" + mistake.id(),
         varies ? fmt::format("{}. For example: {}", capitalised(title), message) : message,
         word(fault).message});
  }
  for (const RuleResult& rule : result.rules) {
    if (rule.is_broken())
      result.labels.push_back({"rule:" + rule.name,
                               fmt::format("The rule {} is broken. For example: {}", rule.name, rule.message),
                               rule.message});
  }
}

}  // namespace

Result result_of(const Evidence& evidence, const Suite& suite) {
  Assessment assessment = assess(evidence, suite);
  Explanation explanation =
      explain(evidence, suite, assessment.grounds, [&](const Ask& ask) { return evidence.find(ask); });
  return joined_result(evidence, suite, std::move(assessment), std::move(explanation));
}

Result joined_result(const Evidence& evidence, const Suite& suite, Assessment assessment,
                     Explanation explanation) {
  const auto& findings = assessment.findings;
  Result result{.suite = suite.name,
                .candidate = evidence.label,
                .grounds = std::move(assessment.grounds),
                .help = suite.help,
                .tool = evidence.tool};
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const auto& [passed, place, message, applies] = findings[i];
    const bool has_a_place = !passed.value_or(true) && evidence.submission;
    result.rules.push_back({suite.rules[i].name, passed,
                            has_a_place ? evidence.submission->shown(place.file) : "", place.line, message});
    if (has_a_place) result.rules.back().cell = evidence.submission->cell_of(place);
  }
  result.cases = std::move(explanation.cases);
  for (const std::size_t index : result.grounds.undecided) {
    const Case& wanted = suite.cases[index];
    result.cases[index].doubt = word_doubt(wanted, evidence, result.grounds.undecided.size());
    result.doubts_for_student[wanted.name] = word_doubt_for_student(wanted, evidence);
  }
  if (!result.grounds.undecided.empty()) {
    result.ungradable = result.cases[result.grounds.undecided.front()].doubt;
  } else if (!result.grounds.unchecked_rules.empty()) {
    const RuleResult& rule = result.rules[result.grounds.unchecked_rules.front()];
    result.ungradable = fmt::format(
        "The rule {} can cost points, so there is no mark until it is decided. {}", rule.name, rule.message);
  }
  result.mistakes = std::move(explanation.mistakes);
  add_build(result, evidence);
  // The build's log says it all then.
  if (!result.built) result.mistakes.clear();
  if (!result.built && evidence.submission && !evidence.builds.empty())
    blame_the_build(result, evidence.built_for(""));
  add_labels(result);

  result.marks = mark(result.grounds, suite);
  result.breakdown = breakdown_of(result.marks, suite, result.grounds, result.labels);
  for (std::size_t i = 0; i < result.rules.size(); ++i)
    result.rules[i].deduction = result.marks.deductions[i];
  add_groups(result, evidence);
  append(result.notes, notes_on_machine(evidence, suite));
  if (explanation.leans_on_zero) result.notes.push_back(word_reliance(*explanation.leans_on_zero, result));
  if (explanation.late_answer) result.notes.push_back(word_late_answer(*explanation.late_answer, result));
  return result;
}

}  // namespace grader
