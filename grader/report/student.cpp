#include "report/student.hpp"

#include <fmt/format.h>

#include "report/case_list.hpp"
#include "report/details.hpp"
#include "report/line_comments.hpp"
#include "report/pages.hpp"
#include "report/writeup.hpp"
#include "text/digest.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Standing standing_of(const Brief& brief, const Marks& marks, const Breakdown& breakdown, const Suite& suite) {
  Standing standing{.score = json_number(marks.score).get<double>(),
                    .built = brief.built,
                    .source_digest = brief.source_digest,
                    .is_provisional = marks.is_provisional()};
  for (std::size_t i = 0; i < marks.cases.size(); ++i) {
    standing.verdicts += static_cast<char>('0' + static_cast<int>(brief.grounds.verdicts[i]));
    standing.earned += marks.cases[i].score > 0 ? '1' : '0';
  }
  for (const std::size_t index : brief.grounds.broken_rules)
    standing.broken_rules.push_back(suite.rules.at(index).name);
  for (const Reason& each : breakdown) standing.items.emplace_back(each.item, each.points);
  return standing;
}

// What a person must settle, besides manual marks.
std::string trouble_of(const Handin& handin, const Brief& brief, const StudentMark& mark) {
  if (mark.marks.is_overridden) return "";
  if (!brief.trouble.empty() && (!brief.grounds.is_in_doubt() || mark.marks.has_open_cases))
    return brief.trouble;
  if (mark.lacks_an_attempt) return "The attempt that counts has not been graded. Run `grader batch` again.";
  Commit commit = handin.at(mark.attempt).origin.commit;
  if (commit.query.empty() && !mark.doubtful_merge.empty())
    commit.query = fmt::format(
        "The late merge {} brings in commits that are dated on time, and the clone does not say which "
        "side was handed in. To mark the other, check it out.",
        mark.doubtful_merge.substr(0, 10));
  const Adjustment* chosen = decision_on(mark.decisions, "attempt");
  if (commit.query.empty() || (chosen != nullptr && chosen->student != everyone)) return "";
  return fmt::format("{} To mark it as it is, add `{},attempt,{}` to adjustments.csv.", commit.query,
                     handin.student, commit.id.substr(0, 10));
}

std::string want_of_a_time(const Lateness& lateness) {
  return fmt::format("{} when it was handed in. Give that as `handed-in` in adjustments.csv.",
                     lateness.is_undated ? "Late work is charged, and it is not known"
                                         : "The LMS calls it late, but does not say");
}

Strings facts_about(const MarkedStudent& student) {
  const Handin& handin = student.row.handin;
  Strings facts{student.candidate};
  if (!handin.attempt.empty()) {
    const std::string which = student.row.attempt_number == handin.attempts
                                  ? "the latest"
                                  : fmt::format("number {}", student.row.attempt_number);
    facts.push_back(
        fmt::format("Attempt of {}{}", handin.attempt,
                    handin.attempts > 1 ? fmt::format(", {} of {}", which, handin.attempts) : ""));
  } else if (handin.attempts > 1) {
    facts.push_back(fmt::format("Attempt {} of {}", student.row.attempt_number, handin.attempts));
  }
  if (const auto& extension = student.mark.lateness.extension)
    facts.push_back("Deadline moved to " + extension->value);
  if (student.row.late.value_or(false)) facts.emplace_back("Late");
  return facts;
}

std::string comment_for(const MarkedStudent& student) {
  const Adjustment* comment = decision_on(student.mark.decisions, "comment");
  return comment == nullptr ? "" : comment->comment;
}

// With what was said of the student's own times and attempts, where no line of the mark has it.
std::string all_said_to(const MarkedStudent& student) {
  Strings said{comment_for(student)};
  for (const char* item : {"due", "handed-in", "attempt"}) {
    const Adjustment* row = decision_on(student.mark.decisions, item);
    const auto has_it = [row](const MarkLine& line) { return line.decision == *row; };
    if (row != nullptr &&
        (!student.row.standing.score || std::ranges::none_of(student.mark.marks.breakdown, has_it)))
      said.push_back(row->comment);
  }
  std::erase(said, "");
  return join(said, "\n");
}

Json with_marks(Json findings, const MarkedStudent& student, const Brief& brief, const Suite& suite) {
  Json whole = student_json(student.row);
  whole["attempt_number"] = student.row.attempt_number;
  whole["comment"] = json_text(comment_for(student));
  Json& adjustments = whole["adjustments"] = Json::array();
  for (const auto& [item, row] : student.mark.decisions) {
    if (row.student == everyone) continue;
    adjustments.push_back({{"item", json_text(item)},
                           {"value", json_text(row.value)},
                           {"comment", json_text(row.comment)},
                           {"by", json_text(row.by)},
                           {"stale", has(student.row.stale, item)}});
  }
  add_marks(findings, student.mark.marks, student.breakdown);
  for (std::size_t i = 0; i < suite.cases.size(); ++i)
    add_case_marks(findings["cases"].at(i), suite.cases[i], brief.grounds.verdicts[i],
                   student.mark.marks.cases[i].score);
  for (const auto& field : findings.items()) whole[field.key()] = std::move(field.value());
  return whole;
}

std::string student_mark_html(const MarkedStudent& student, Audience audience) {
  const StudentRow& row = student.row;
  const bool is_for_student = audience == Audience::student;
  MarkSheet sheet{row.standing.score,
                  student.mark.marks.max_score,
                  is_for_student ? without_hidden(student.breakdown) : student.breakdown,
                  facts_about(student),
                  {},
                  all_said_to(student)};
  if (!row.trouble.empty() && row.status != "grader-error") {
    if (!is_for_student) sheet.warnings.push_back(row.trouble);
    if (is_for_student && !row.standing.score)
      sheet.warnings.push_back(student.trouble_for_student.empty()
                                   ? "Your instructor has still to look at your work."
                                   : student.trouble_for_student);
  }
  if (row.standing.score && row.standing.is_provisional)
    sheet.warnings.emplace_back("This mark is not final yet.");
  if (!row.stale.empty() && !is_for_student)
    sheet.warnings.push_back(
        fmt::format("Stale: the program has changed since {} was decided.", join(row.stale, " and ")));
  return mark_html(sheet);
}

std::string page_for(const MarkedStudent& student, const std::string& findings, const Suite& suite) {
  const Handin& handin = student.row.handin;
  return feedback_page(
      handin.full_name.empty() ? handin.student : fmt::format("{} ({})", handin.full_name, handin.student),
      student_mark_html(student, Audience::student) + findings, suite.name);
}

std::string text_for(const MarkedStudent& student, const std::string& findings, const Suite& suite) {
  std::string text = fmt::format("{}{}{} of {}\n", visible(suite.name), suite.name.empty() ? "" : ": ",
                                 number_text(student.row.standing.score.value_or(0)),
                                 number_text(student.mark.marks.max_score));
  text += visible(join(facts_about(student), ", ")) + "\n\n";
  for (const Reason& each : without_hidden(student.breakdown))
    text += fmt::format("{:>7}  {}\n", points_text(each), visible(each.reason));
  if (const std::string comment = all_said_to(student); !comment.empty())
    text += "\nFrom your instructor: " + visible_lines(comment) + "\n";
  return findings.empty() ? text : text + "\n" + findings;
}

}  // namespace

MarkedStudent marked_student(const Handin& handin, const Brief& brief, StudentMark mark, const Suite& suite,
                             Strings stale) {
  const Marks& marks = mark.marks;
  Breakdown breakdown = breakdown_of(marks, suite, brief.grounds, brief.labels, mark.lateness);
  StudentRow row{.handin = handin.at(mark.attempt),
                 .late = mark.lateness.is_late,
                 .status = brief.status,
                 .standing = standing_of(brief, marks, breakdown, suite),
                 .trouble = trouble_of(handin, brief, mark),
                 .note = brief.note,
                 .unmarked = marks.is_overridden ? Strings{} : marks.unmarked,
                 .stale = std::move(stale),
                 .attempt_number = mark.attempt + 1,
                 .has_program = brief.grounds.has_program,
                 .fix = brief.fix};
  row.handin.earlier.clear();
  for (const Label& label : brief.labels) row.mistakes.emplace_back(label.item, label.for_class);
  if (row.trouble.empty() && !brief.trouble.empty()) row.status = "graded";
  if ((!row.trouble.empty() || marks.is_provisional()) && row.status != "grader-error")
    row.status = "needs-review";
  if (!row.trouble.empty()) row.standing.score.reset();
  if (row.trouble.empty() && marks.lacks_a_time && marks.is_provisional())
    row.trouble = want_of_a_time(mark.lateness);
  std::string told = row.trouble == brief.trouble ? brief.trouble_for_student : "";
  return {std::move(row),  std::move(mark), std::move(breakdown),
          brief.candidate, std::move(told), brief.grounds.undecided};
}

Json student_json(const StudentRow& row) {
  const Handin& handin = row.handin;
  return {{"student", json_text(handin.student)},
          {"name", json_text(handin.full_name)},
          {"attempt", handin.attempt.empty() ? Json() : Json(handin.attempt)},
          {"attempts", handin.attempts},
          {"commit", handin.origin.commit.id.empty() ? Json() : Json(handin.origin.commit.id)},
          {"late", row.late ? Json(*row.late) : Json()},
          {"status", row.status},
          {"feedback", "feedback/" + feedback_name(handin.student)}};
}

StudentReports reports_on(const MarkedStudent& student, const Writeup& writeup, const Suite& suite) {
  const Writings& writings = writeup.writings;
  Json result = unpacked(writings.result);
  Json details = unpacked(writings.details);
  details.update(source_json(writeup.listing));
  if (writeup.settled) {
    details["mark"] = "";
    result["feedback"] = student_json(student.row)["feedback"];
    return {std::move(result), std::move(details), writings.feedback, ""};
  }
  const Marks& marks = student.mark.marks;
  const Grounds& grounds = writeup.brief.grounds;
  // An earlier release's write-up has the list in its HTML.
  const std::string cases =
      case_list_html(case_list_from(details[students_cases]), suite, grounds, marks, student.mark.decisions);
  details.erase(students_cases);
  details["mark"] = student_mark_html(student, Audience::instructor);
  details.update(points_json(suite, grounds, marks));
  const auto remarks = line_comments_in(student.mark.decisions, student.row.stale, writeup.listing);
  return {with_marks(std::move(result), student, writeup.brief, suite), std::move(details),
          page_for(student, line_comments_html(remarks) + writings.feedback + cases, suite),
          text_for(student, line_comments_text(remarks) + writings.plain_feedback, suite)};
}

std::string feedback_name(const std::string& student) {
  const std::string whole = shorten(student, 100);
  std::string name;
  for (std::size_t at = 0; at < whole.size(); at += character_at(whole, at).size) {
    const auto [code, size] = character_at(whole, at);
    const bool is_kept =
        (code > 0 && is_any_letter(code)) || is_digit(whole[at]) || has(std::string_view("-_."), whole[at]);
    name += is_kept ? whole.substr(at, size) : "_";
  }
  if (name.starts_with('.') || name.starts_with('-')) name[0] = '_';
  // Capitals and accents count as a change, because Windows and macOS would take "Ada" and "ada" for one
  // file.
  return lower(name) == student && std::ranges::all_of(name, is_ascii)
             ? name + ".html"
             : fmt::format("{}-{}.html", name, digest_of(student).substr(0, 8));
}

}  // namespace grader
