#include "report/student.hpp"

#include <fmt/format.h>

#include <map>

#include "mark/lateness.hpp"
#include "report/pages.hpp"
#include "report/wording.hpp"
#include "source/similarity.hpp"
#include "text/digest.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string trouble_of(const std::string& failure) {
  return fmt::format("Not graded, through no fault of the student: {}.", failure);
}

std::vector<std::pair<std::string, std::string>> shared_mistakes(const Result& result) {
  std::vector<std::pair<std::string, std::string>> list;
  const auto add = [&](const auto& key, const std::string& label) {
    list.emplace_back(digest_of(key).substr(0, 12), label);
  };
  if (result.build_error) add("build", "The program does not build.");
  for (const Mistake& mistake : result.mistakes) {
    const Fault& fault = mistake.fault;
    const bool varies = (fault.kind == Fault::Kind::output && !is_slip(fault.cause) &&
                         fault.cause != Cause::missing_output) ||
                        fault.kind == Fault::Kind::result || fault.kind == Fault::Kind::build;
    const auto [title, message] = word(fault, Audience::instructor);
    add(fault.likeness, varies ? fmt::format("{}. For example: {}", capitalised(title), message) : message);
  }
  for (const RuleResult& rule : result.rules) {
    if (rule.is_broken())
      add(rule.name, fmt::format("The rule {} is broken. For example: {}", rule.name, rule.message));
  }
  return list;
}

std::string note_on(const Handin& handin, const Result& result) {
  Strings parts;
  if (!handin.lack.empty()) parts.push_back(handin.lack);
  if (result.build_error)
    parts.push_back(fmt::format("The first build error is at {}:{}.", result.build_error->file,
                                result.build_error->line));
  if (!result.mistakes.empty()) parts.push_back(things_to_fix(result, 3));
  for (const RuleResult& rule : result.rules) {
    if (rule.is_broken()) parts.push_back(fmt::format("Breaks {}.", rule.name));
  }
  return join(parts, " ");
}

Standing standing_of(const Result& result, const Listing& listing) {
  Standing standing{.score = json_number(result.score).get<double>(),
                    .built = result.built,
                    .source_digest = digest_of_code(listing)};
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    standing.verdicts += static_cast<char>('0' + static_cast<int>(result.cases[i].verdict));
    standing.earned += result.scores[i] > 0 ? '1' : '0';
  }
  for (const RuleResult& rule : result.rules) {
    if (rule.is_broken()) standing.broken_rules.push_back(rule.name);
  }
  return standing;
}

Strings facts_about(const StudentRow& row) {
  const Handin& handin = row.handin;
  Strings facts;
  if (!handin.attempt.empty())
    facts.push_back(
        fmt::format("Attempt of {}{}", handin.attempt,
                    handin.attempts > 1 ? fmt::format(", the latest of {}", handin.attempts) : ""));
  if (row.late.value_or(false)) facts.emplace_back("Late");
  return facts;
}

// A sentence for each way in which cases have changed, with the first case that shows it.
Strings case_changes(const Standing& before, const Strings& cases_before, const Standing& now,
                     const Result& result) {
  std::map<std::string, std::vector<std::size_t>> changes;
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    const CaseStory& each = result.cases[i];
    const auto old =
        static_cast<std::size_t>(std::ranges::find(cases_before, each.wanted.name) - cases_before.begin());
    if (old >= before.verdicts.size()) {
      changes["came into the suite"].push_back(i);
    } else if (before.verdicts[old] != now.verdicts[i]) {
      changes[fmt::format("went from {} to {}", name_of(static_cast<Verdict>(before.verdicts[old] - '0')),
                          name_of(each.verdict))]
          .push_back(i);
    } else if (!each.passed() && before.earned[old] != now.earned[i]) {
      changes[now.earned[i] == '1' ? "gained cosmetic credit" : "lost cosmetic credit"].push_back(i);
    }
  }
  Strings sentences;
  for (const auto& [change, indices] : changes) {
    const CaseStory& first = result.cases[indices.front()];
    sentences.push_back(
        fmt::format("Case {}{} {}.", first.wanted.name,
                    indices.size() == 1 ? "" : fmt::format(" and {} more", indices.size() - 1), change));
    if (!first.faults.empty()) sentences.push_back(summary_of(first, Audience::instructor));
  }
  return sentences;
}

}  // namespace

Result result_in_class(const Handin& handin, const Evidence& evidence, const std::string& failure,
                       const Suite& suite) {
  if (!failure.empty()) return nothing_to_grade(suite, evidence.label, trouble_of(failure));
  return evidence.submission ? result_of(evidence, suite)
                             : nothing_to_grade(suite, handin.student, handin.lack);
}

Json student_json(const StudentRow& row) {
  const Handin& handin = row.handin;
  return {{"student", json_text(handin.student)},
          {"name", json_text(handin.full_name)},
          {"attempt", handin.attempt.empty() ? Json() : Json(handin.attempt)},
          {"attempts", handin.attempts},
          {"late", row.late ? Json(*row.late) : Json()},
          {"status", row.status},
          {"feedback", "feedback/" + feedback_name(handin.student)}};
}

StudentReport student_report(const Handin& handin, std::optional<Instant> due, const Evidence& evidence,
                             const std::string& failure, const Result& result) {
  StudentReport report{.listing = evidence.submission ? listing_of(*evidence.submission) : Listing{}};
  StudentRow& row = report.row;
  row = {.handin = handin,
         .late = is_late(handin, due),
         .status = !failure.empty()             ? "grader-error"
                   : !evidence.submission       ? "no-source"
                   : !result.ungradable.empty() ? "needs-review"
                   : result.built               ? "graded"
                                                : "build-error",
         .standing = standing_of(result, report.listing),
         .mistakes = shared_mistakes(result),
         .trouble = failure.empty() ? result.ungradable : trouble_of(failure),
         .note = note_on(handin, result)};
  if (!row.trouble.empty()) row.standing.score.reset();

  Json whole = student_json(row);
  whole.update(result_json(result));
  report.json = whole.dump();
  const Strings facts = facts_about(row);
  report.details = result_html(result, facts, Audience::instructor);
  const bool hides_some =
      std::ranges::any_of(result.cases, [](const CaseStory& each) { return each.wanted.hidden; });
  report.feedback = feedback_page(
      handin.full_name.empty() ? handin.student : fmt::format("{} ({})", handin.full_name, handin.student),
      hides_some ? result_html(without_hidden(result), facts, Audience::student) : report.details,
      result.suite);
  return report;
}

std::string feedback_name(const std::string& student) {
  std::string name = shorten(student, 100);
  std::ranges::replace_if(
      name, [](char c) { return !is_alphanumeric(c) && c != '-' && c != '_' && c != '.'; }, '_');
  if (name.starts_with('.') || name.starts_with('-')) name[0] = '_';
  // Capitals count as a change, because Windows and macOS would take "Ada" and "ada" for one file.
  return lower(name) == student ? name + ".html"
                                : fmt::format("{}-{}.html", name, digest_of(student).substr(0, 8));
}

std::string why_mark_moved(const Standing& before, const Strings& cases_before, const Standing& now,
                           const Result& result) {
  if (!now.score) return "See the problems below.";
  if (!before.source_digest.empty() && before.source_digest != now.source_digest)
    return "The program is not the one that was graded before.";
  if (before.built != now.built) return now.built ? "It builds now." : "It no longer builds.";
  Strings sentences = case_changes(before, cases_before, now, result);
  for (const std::string& rule : now.broken_rules) {
    if (!has(before.broken_rules, rule)) sentences.push_back(fmt::format("The rule {} is broken now.", rule));
  }
  for (const std::string& rule : before.broken_rules) {
    if (!has(now.broken_rules, rule))
      sentences.push_back(fmt::format("The rule {} is no longer broken.", rule));
  }
  return sentences.empty() ? "The verdicts are the same, but the suite's cases or points are not."
                           : join(sentences, " ");
}

}  // namespace grader
