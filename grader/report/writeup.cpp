#include "report/writeup.hpp"

#include <fmt/format.h>

#include "report/details.hpp"
#include "report/json.hpp"
#include "report/pages.hpp"
#include "report/word_build_errors.hpp"
#include "report/word_suspects.hpp"
#include "report/wording.hpp"
#include "source/similarity.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string note_on(const Handin& handin, const Result& result) {
  Strings parts;
  if (!handin.lack.empty()) parts.push_back(handin.lack);
  if (const BuildError* first = result.fatal_error()) {
    parts.push_back(fmt::format("The first build error is at {}:{}. {}", first->source.file,
                                first->source.line, word(*first)));
  } else if (!result.built && !result.labels.empty()) {
    parts.push_back(result.labels.front().for_class);
  }
  if (!result.mistakes.empty()) parts.push_back(things_to_fix(result, 3));
  for (const RuleResult& rule : result.rules) {
    if (rule.is_broken()) parts.push_back(fmt::format("Breaks {}.", rule.name));
  }
  return join(parts, " ");
}

}  // namespace

Writeup writeup_of(const Handin& handin, const Evidence& evidence, const std::string& failure,
                   const Suite& suite) {
  const std::string trouble =
      failure.empty() ? "" : fmt::format("Not graded, through no fault of the student: {}.", failure);
  const Result result = !failure.empty()      ? nothing_to_grade(suite, evidence.label, trouble)
                        : evidence.submission ? result_of(evidence, suite)
                                              : nothing_to_grade(suite, handin.student, handin.lack);
  Writeup writeup{.listing = evidence.submission ? listing_of(*evidence.submission) : Listing{},
                  .json = findings_json(result).dump(),
                  .feedback = findings_html(without_hidden(result), Audience::student)};
  writeup.details = details_json(result, writeup.listing).dump();
  writeup.brief = {.grounds = result.grounds,
                   .candidate = result.candidate,
                   .status = !failure.empty()             ? "grader-error"
                             : !evidence.submission       ? "no-source"
                             : !result.ungradable.empty() ? "needs-review"
                             : result.built               ? "graded"
                                                          : "build-error",
                   .built = result.built,
                   .trouble = failure.empty() ? result.ungradable : trouble,
                   .note = note_on(handin, result),
                   .labels = result.labels,
                   .source_digest = digest_of_code(writeup.listing)};
  if (const auto& fix = result.mistakes.empty() ? std::nullopt : result.mistakes.front().fix)
    writeup.brief.fix = join(lines_of_fix(*fix), "\n");
  for (const CaseStory& each : result.cases) {
    writeup.case_fields += case_findings_json(each).dump() + "\n";
    writeup.summaries += (each.faults.empty() ? "" : visible(summary_of(each, Audience::instructor))) + "\n";
  }
  return writeup;
}

}  // namespace grader
