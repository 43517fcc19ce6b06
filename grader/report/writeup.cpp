#include "report/writeup.hpp"

#include <fmt/format.h>

#include "report/case_account.hpp"
#include "report/case_list.hpp"
#include "report/details.hpp"
#include "report/formats/terminal.hpp"
#include "report/json.hpp"
#include "report/pages.hpp"
#include "report/student_result.hpp"
#include "report/word_build_errors.hpp"
#include "report/word_machine.hpp"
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

// What staff are told says what to do about it, and may name other students.
std::string doubt_for_student(const Handin& handin, const Result& for_student) {
  std::string doubt = doubt_about(handin, for_student);
  if (doubt.empty() || doubt == for_student.ungradable) return doubt;
  return fmt::format("{} Your instructor will look at it, and decide the mark.",
                     handin.arrival == Arrival::in_part ? "A file that you handed in could not be read."
                     : handin.arrival == Arrival::pasted
                         ? "The text box may have changed the program that you typed into it."
                         : "The grader could not take a program from what you handed in, which may not be "
                           "your doing.");
}

// Someone who checks their own work may also mend the suite or the machine. Someone who is sent a page
// cannot.
Result as_sent_back(Result result, const Evidence& evidence, const Suite& suite) {
  const Strings for_staff = notes_on_machine(evidence, suite);
  std::erase_if(result.notes, [&](const std::string& note) { return has(for_staff, note); });
  std::erase_if(result.mistakes, [&](const Mistake& each) { return has_no_verdict(result, each.example); });
  const auto& doubts = result.doubts_for_student;
  if (!result.grounds.undecided.empty())
    result.ungradable =
        fmt::format("{} A case with no verdict has not failed: it is for your instructor to decide.",
                    doubts.empty() ? "A case that is not shown has no verdict." : doubts.begin()->second);
  else if (!result.ungradable.empty())
    result.ungradable = "A rule could not be checked, and is for your instructor to decide.";
  return result;
}

Result result_to_send(const Handin& handin, const Evidence& evidence, bool has_failed, const Suite& suite,
                      const Result& whole) {
  // What went wrong may quote a hidden case.
  if (has_failed)
    return nothing_to_grade(
        suite, evidence.label,
        "The grader failed on your work, through no fault of yours. It is still to be graded.");
  if (evidence.submission) return as_sent_back(result_for_student(evidence, suite, whole), evidence, suite);
  return handin.arrival == Arrival::in_doubt
             ? nothing_to_grade(suite, handin.student, "There was no program to run.")
             : whole;
}

std::string reason_to_fail(const Result& result, std::size_t index) {
  const std::vector<CaseFault> told = faults_to_tell(result, index);
  return told.empty() ? "" : visible(word(*told.front().fault, Audience::instructor).message);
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
  const Result for_student = result_to_send(handin, evidence, !failure.empty(), suite, result);
  Json details = details_json(result, suite, kept_files_of(evidence, suite));
  details[students_cases] = case_list_json(case_list_of(for_student));
  const std::string doubt = doubt_about(handin, result);
  Writeup writeup{
      .listing = evidence.submission ? listing_of(*evidence.submission, suite.submission) : Listing{},
      .writings = {.result = packed(findings_json(result)),
                   .details = packed(details),
                   .feedback = mistakes_html(for_student, Audience::student),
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
                   .trouble_for_student = doubt_for_student(handin, for_student)};
  if (const std::string parts = word_unbuilt_parts(result, evidence); !parts.empty())
    writeup.brief.labels.push_back({unbuilt_parts, parts});
  if (const auto& fix = result.mistakes.empty() ? std::nullopt : result.mistakes.front().fix)
    writeup.brief.fix = join(lines_of_fix(*fix), "\n");
  for (std::size_t i = 0; i < result.cases.size(); ++i)
    writeup.writings.summaries.push_back(reason_to_fail(result, i));
  return writeup;
}

}  // namespace grader
