#include "classroom/marking.hpp"

#include <atomic>

#include "classroom/similarity.hpp"
#include "report/html.hpp"
#include "report/wording.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/installation.hpp"
#include "support/parallel.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

// A student's faults under names that the same fault has for any other student.
Json shared_mistakes(const Result& result) {
  Json list = Json::array();
  const auto add = [&](const std::string& key, const std::string& label) {
    list.push_back({digest_of(key).substr(0, 12), json_text(label)});
  };
  if (!result.built && result.build_error) add("build", "The program does not build.");
  for (const Mistake& mistake : result.mistakes) {
    const Fault& fault = mistake.fault;
    const bool varies = fault.kind == Fault::Kind::output && !is_cosmetic(fault.cause) &&
                        fault.cause != Cause::missing_output;
    const std::string message = replace_all(fault.message, "Your program", "The program");
    add(fault.cause == Cause::random_seed ? fault.title : fault.signature,
        varies ? fmt::format("{}. For example: {}", capitalised(fault.title), message) : message);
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

Json about(const Handin& handin, const std::string& status) {
  return {{"student", json_text(handin.student)},
          {"name", json_text(handin.full_name)},
          {"attempt", handin.attempt.empty() ? Json() : Json(handin.attempt)},
          {"attempts", handin.attempts},
          {"late", handin.late ? Json(*handin.late) : Json()},
          {"status", status},
          {"feedback", "feedback/" + feedback_name(handin.student)}};
}

Record record_of(const Handin& handin, const Result& result, const std::string& status,
                 const std::string& trouble) {
  Json whole = about(handin, status);
  whole.update(result_json(result));
  Json summary = about(handin, status);
  std::string verdicts;
  for (const CaseResult& each : result.cases)
    verdicts += static_cast<char>('0' + static_cast<int>(each.judgement.verdict));
  const Result shown = without_hidden(result);
  summary.update({{"score", json_number(result.score)},
                  {"built", result.built},
                  {"verdicts", verdicts},
                  {"mistakes", shared_mistakes(result)},
                  {"trouble", json_text(trouble)},
                  {"note", json_text(note_on(handin, result))},
                  {"rules_broken", std::ranges::count_if(result.rules, &RuleResult::is_broken)}});
  Strings facts;
  if (!handin.attempt.empty())
    facts.push_back(
        fmt::format("Attempt of {}{}", handin.attempt,
                    handin.attempts > 1 ? fmt::format(", the latest of {}", handin.attempts) : ""));
  if (handin.late.value_or(false)) facts.emplace_back("Late");
  const std::string title =
      handin.full_name.empty() ? handin.student : fmt::format("{} ({})", handin.full_name, handin.student);
  Record record;
  record.result = whole.dump();
  record.summary = summary.dump();
  record.details = result_html(result, facts, Audience::instructor);
  record.feedback = feedback_page(title, result_html(shown, facts, Audience::student), result.suite);
  return record;
}

// A failure of the grader is recorded against nobody's mark, and is tried again by the next run.
Record grade_one(Grader& grader, const Handin& handin, const std::optional<Submission>& submission,
                 RunMemo& memo, const std::string& key) {
  Record record;
  if (!submission) {
    record = record_of(handin, grader.nothing_to_grade(handin.student, handin.lack), "no-source", "");
    record.key = key;
    return record;
  }
  try {
    const auto subject = grader.subject({submission->main(), *submission});
    subject->remember_in(&memo);
    const Result result = grader.grade(*subject, {.jobs = 1, .with_hidden = true});
    record = record_of(handin, result,
                       !result.ungradable.empty() ? "needs-review"
                       : result.built             ? "graded"
                                                  : "build-error",
                       result.ungradable);
    record.key = key;
  } catch (const std::runtime_error& error) {
    const std::string trouble = fmt::format("Not graded, through no fault of the student: {}.", error.what());
    record = record_of(handin, grader.nothing_to_grade(submission->main(), trouble), "grader-error", trouble);
  }
  Listing listing = listing_of(*submission);
  record.listing = std::move(listing.text);
  record.line_comment = listing.line_comment;
  record.runs = memo.used();
  return record;
}

}  // namespace

std::string feedback_name(const std::string& student) {
  std::string name = shorten(student, 100);
  std::ranges::replace_if(
      name, [](char c) { return !is_alphanumeric(c) && c != '-' && c != '_' && c != '.'; }, '_');
  if (name.starts_with('.') || name.starts_with('-')) name[0] = '_';
  // Capitals count as a change, because Windows and macOS would take "Ada" and "ada" for one file.
  return lower(name) == student ? name + ".html"
                                : fmt::format("{}-{}.html", name, digest_of(student).substr(0, 8));
}

MarkingTotals mark_class(Grader& grader, const Intake& intake, Shard shard, const ResultsFolder& folder,
                         const std::function<void()>& on_each) {
  const Suite& suite = grader.suite();
  const std::string reference =
      suite.reference.empty() ? "" : grader.reference().build_for(suite.defaults).program.identity;
  const std::string basis = digest_of(build_stamp(), suite, reference);
  std::atomic<std::size_t> reused = 0;
  std::atomic<std::size_t> runs = 0;
  parallel_for(intake.handins.size(), grader.jobs(), [&](std::size_t position) {
    if (!shard.holds(position)) return;
    const Handin& handin = intake.handins[position];
    const auto submission = intake.submission_of(handin, suite);
    const std::string key = digest_of(basis, submission, handin.lack, about(handin, "").dump());
    Record earlier = folder.load(handin.student).value_or(Record{});
    if (earlier.key == key) {
      ++reused;
    } else {
      RunMemo memo(std::move(earlier.runs));
      folder.save(handin.student, grade_one(grader, handin, submission, memo, key));
      runs += memo.fresh_runs();
    }
    on_each();
  });
  return {reused, runs};
}

Json manifest_of(const Suite& suite, const Intake& intake, Shard shard, const std::string& starter) {
  Json manifest{{"suite", json_text(suite.name)},
                {"suite_digest", digest_of(suite)},
                {"shard", shard.index},
                {"shards", shard.count},
                {"lms", intake.lms},
                {"assignment", json_text(intake.assignment)},
                {"starter", json_text(starter)}};
  for (const char* list : {"cases", "students", "problems", "entries"}) manifest[list] = Json::array();
  double max_score = 0;
  for (const Case& each : suite.cases) {
    manifest["cases"].push_back(json_text(each.name));
    max_score += each.points;
  }
  manifest["max_score"] = json_number(max_score);
  Digest submissions;
  for (const Handin& handin : intake.handins) {
    manifest["students"].push_back(json_text(handin.student));
    submissions.add(about(handin, "").dump());
    for (const auto& [name, ticket] : handin.files) submissions.add(name, intake.spool.get(ticket));
  }
  manifest["submissions_digest"] = submissions.hex();
  const auto owner = [](const std::string& student) { return student.empty() ? Json() : json_text(student); };
  for (const Problem& each : intake.problems)
    manifest["problems"].push_back({{"entry", json_text(each.entry)},
                                    {"student", owner(each.student)},
                                    {"reason", json_text(each.reason)}});
  for (const Account& each : intake.accounts)
    manifest["entries"].push_back(
        {{"entry", json_text(each.entry)}, {"student", owner(each.student)}, {"fate", each.fate}});
  return manifest;
}

}  // namespace grader
