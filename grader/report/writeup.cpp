#include "report/writeup.hpp"

#include <fmt/format.h>

#include "report/details.hpp"
#include "report/formats/terminal.hpp"
#include "report/json.hpp"
#include "report/pages.hpp"
#include "report/student_result.hpp"
#include "report/word_build_errors.hpp"
#include "report/word_suspects.hpp"
#include "report/wording.hpp"
#include "source/listing.hpp"
#include "text/stable_hash.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string note_on(const Handin& handin, const Result& result) {
  Strings parts;
  if (!handin.lack.empty()) parts.push_back(handin.lack);
  if (const BuildError* first = result.fatal_error()) {
    parts.push_back(fmt::format("The first build error is at {}. {}", first->source.where(), word(*first)));
  } else if (!result.built && !result.labels.empty()) {
    parts.push_back(result.labels.front().for_class);
  }
  if (!result.mistakes.empty()) parts.push_back(things_to_fix(result, 3));
  for (const RuleResult& rule : result.rules) {
    if (rule.is_broken()) parts.push_back(fmt::format("Breaks {}.", rule.name));
  }
  return join(parts, " ");
}

// A text box may have changed a program, so one that does nothing right is not known to be wrong.
std::string doubt_about(const Handin& handin, const Result& result) {
  if (handin.arrival == Arrival::in_doubt) return handin.lack;
  if (handin.arrival == Arrival::in_part && result.cases_passed() < result.cases.size()) return handin.lack;
  if (handin.arrival == Arrival::pasted && result.cases_passed() == 0)
    return "What was typed into the text box passes no case. The box may have changed it, so read it and "
           "decide the score.";
  return result.ungradable;
}

std::vector<std::uint64_t> wrong_outputs_of(const Result& result) {
  std::vector<std::uint64_t> hashes;
  for (const CaseStory& each : result.cases) {
    const bool is_telling = each.verdict == Verdict::wrong_output && !trim(each.actual.output).empty();
    hashes.push_back(is_telling ? stable_hash(each.actual.output) : 0);
  }
  return hashes;
}

}  // namespace

Writeup writeup_of(const Handin& handin, const Evidence& evidence, const std::string& failure,
                   const Suite& suite) {
  const std::string trouble =
      failure.empty() ? "" : fmt::format("Not graded, through no fault of the student: {}.", failure);
  const Result result = !failure.empty()      ? nothing_to_grade(suite, evidence.label, trouble)
                        : evidence.submission ? result_of(evidence, suite)
                                              : nothing_to_grade(suite, handin.student, handin.lack);
  // What went wrong may quote a hidden case.
  const Result for_student =
      !failure.empty()
          ? nothing_to_grade(suite, evidence.label, "Not graded, through no fault of the student.")
      : evidence.submission ? result_for_student(evidence, suite, result)
                            : result;
  const std::string doubt = doubt_about(handin, result);
  Writeup writeup{
      .listing = evidence.submission ? listing_of(*evidence.submission, suite.submission) : Listing{},
      .writings = {.result = packed(findings_json(result)),
                   .details = packed(details_json(result, kept_files_of(evidence, suite))),
                   .feedback = findings_html(for_student, Audience::student),
                   .plain_feedback = text_findings(for_student)}};
  writeup.brief = {.grounds = result.grounds,
                   .candidate = result.candidate,
                   .status = !failure.empty()       ? "grader-error"
                             : !doubt.empty()       ? "needs-review"
                             : !evidence.submission ? "no-source"
                             : result.built         ? "graded"
                                                    : "build-error",
                   .built = result.built,
                   .trouble = failure.empty() ? doubt : trouble,
                   .note = note_on(handin, result),
                   .labels = labels_for_both(result.labels, for_student),
                   .source_digest = digest_of_code(writeup.listing),
                   .wrong_outputs = wrong_outputs_of(result),
                   .trouble_for_student = doubt_about(handin, for_student)};
  if (const auto& fix = result.mistakes.empty() ? std::nullopt : result.mistakes.front().fix)
    writeup.brief.fix = join(lines_of_fix(*fix), "\n");
  for (const CaseStory& each : result.cases)
    writeup.writings.summaries.push_back(
        each.faults.empty() ? "" : visible(summary_of(each, Audience::instructor)));
  return writeup;
}

}  // namespace grader
