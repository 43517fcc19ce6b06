#include "report/class_reports.hpp"

#include <fmt/format.h>

#include <map>

#include "report/student.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

struct SuspectCase {
  std::string name;
  std::size_t failing = 0;
  std::size_t of = 0;
};

// Cases that nearly all fail, of the students whose programs pass anything at all.
std::vector<SuspectCase> suspect_cases(const ClassResults& results) {
  Strings running;
  for (const StudentRow& row : results.rows) {
    if (!row.standing.built || !row.standing.score) continue;
    running.push_back(row.standing.verdicts);
    for (const std::size_t index : results.undecided_of(row)) running.back().at(index) = '?';
  }
  const auto passes_some = [](const std::string& verdicts) { return has(verdicts, '0'); };
  if (std::ranges::any_of(running, passes_some)) std::erase_if(running, std::not_fn(passes_some));
  std::vector<SuspectCase> suspects;
  for (std::size_t i = 0; i < results.cases.size(); ++i) {
    std::size_t judged = 0;
    std::size_t failing = 0;
    for (const std::string& verdicts : running) {
      judged += verdicts[i] == '?' ? 0U : 1U;
      failing += verdicts[i] == '?' || verdicts[i] == '0' ? 0U : 1U;
    }
    if (judged >= 3 && 100 * failing >= 85 * judged) suspects.push_back({results.cases[i], failing, judged});
  }
  return suspects;
}

Json owner_json(const std::string& student) { return student.empty() ? Json() : json_text(student); }

std::string word_changes(const SinceLastRun& since) {
  const std::string dropped = since.dropped.empty() ? ""
                                                    : fmt::format("Dropped {} of the last run: {}.\n",
                                                                  plural(since.dropped.size(), "student"),
                                                                  some_of(since.dropped, SIZE_MAX));
  if (since.changes.empty()) return dropped.empty() ? "No mark has changed since the last run.\n" : dropped;
  const auto mark_text = [](std::optional<double> score) { return score ? number_text(*score) : "no mark"; };
  std::string text = dropped + plural(since.changes.size(), "mark") + " changed since the last run:\n";
  for (const MarkChange& change : since.changes) {
    text += fmt::format("  {}: {} -> {}{}\n", visible(change.student), mark_text(change.before),
                        mark_text(change.now), change.is_no_longer_final ? ", not final" : "");
    if (!change.why.empty()) text += "    " + visible(change.why) + "\n";
  }
  if (since.other_grader)
    text +=
        "The last run was made by another version of grader, and verdicts are corrected between versions.\n";
  if (since.lost_file_times)
    text +=
        "The last run took each file's own time for when it was handed in. To do so still, add "
        "--file-times.\n";
  if (since.lost_its_rubric)
    text += "The last run had a rubric, and this one has none. Did you leave out --rubric?\n";
  if (since.other_options) text += "The last run had other sandbox options, or other files under --allow.\n";
  return text;
}

std::string word_other_tools(const SinceLastRun& since) {
  std::string text;
  for (const auto& [before, now] : since.other_tools)
    text += fmt::format("The toolchain for {} was {} in the last run, and is now {}.\n",
                        visible(now.language), visible(before.description()), visible(now.description()));
  return text;
}

std::string word_warnings(const ClassResults& results) {
  const auto& problems = results.problems;
  std::string text = problems.empty() ? "" : plural(problems.size(), "problem") + " to look at:\n";
  // One that the whole class has must not crowd out the others.
  Strings reasons;
  std::map<std::string, Strings> entries;
  for (const Problem& each : problems) {
    if (!entries.contains(each.reason)) reasons.push_back(each.reason);
    entries[each.reason].push_back(shorten(each.entry, 120));
  }
  for (std::size_t i = 0; i < std::min(reasons.size(), most_named); ++i)
    text += fmt::format("  {}: {}\n", some_of(entries[reasons[i]]), visible(reasons[i]));
  if (reasons.size() > most_named) text += "  ... the rest are in index.html and results.json\n";
  Strings suspects;
  for (const SuspectCase& suspect : suspect_cases(results)) suspects.push_back(suspect.name);
  if (!suspects.empty())
    text +=
        fmt::format("Nearly everyone fails {}; the suite may be at fault.\n", some_of(suspects, most_named));
  return text;
}

}  // namespace

Json suspects_json(const ClassResults& results) {
  Json list = Json::array();
  for (const auto& [name, failing, of] : suspect_cases(results))
    list.push_back({{"case", json_text(name)}, {"failing", failing}, {"of", of}});
  return list;
}

Json problems_json(const ClassResults& results) {
  Json list = Json::array();
  for (const Problem& each : results.problems)
    list.push_back({{"entry", json_text(each.entry)},
                    {"student", owner_json(each.student)},
                    {"reason", json_text(each.reason)}});
  return list;
}

std::string word(const EditedSheet& sheet) {
  return fmt::format(
      "{} was edited by hand{}. That copy is now {}. A mark that is to last belongs in adjustments.csv, as a "
      "row such as "
      "`STUDENT,score,7`.",
      visible(sheet.file), sheet.changes.empty() ? "" : " (" + some_of(sheet.changes) + ")",
      visible(sheet.kept_as));
}

bool starts_a_formula(std::string_view cell) {
  return std::ranges::any_of(
      Strings{"=", "+", "-", "@"},
      [text = without_variants(cell)](std::string_view sign) { return trim(text).starts_with(sign); });
}

std::string text_cell(std::string_view text) {
  const std::string cell = visible_name(text);
  return fmt::format("\"{}{}\"", starts_a_formula(cell) ? "'" : "", replace_all(cell, "\"", "\"\""));
}

std::string grades_csv(const ClassResults& results) {
  // With the byte-order mark, Excel reads the file as UTF-8.
  std::string text = "\uFEFFstudent,name,score,max_score,cases_passed,status,late,attempt,note\r\n";
  for (const StudentRow& row : results.rows) {
    const auto score = row.standing.final_score();
    Strings notes{row.trouble.empty() ? row.note : row.trouble};
    if (!row.unmarked.empty() && row.standing.score)
      notes.insert(notes.begin(), fmt::format("{} so far; {} is not marked yet.",
                                              number_text(*row.standing.score), join(row.unmarked, " and ")));
    text += fmt::format(
        "{},{},{},{},{},{},{},{},{}\r\n", text_cell(row.handin.student), text_cell(row.handin.full_name),
        score ? json_number(*score).dump() : "", json_number(results.max_score).dump(),
        std::ranges::count(row.standing.verdicts, '0'), row.status,
        !row.late   ? ""
        : *row.late ? "yes"
                    : "no",
        row.handin.attempt.empty() ? "" : text_cell(row.handin.attempt), text_cell(trim(join(notes, " "))));
  }
  return text;
}

std::vector<std::size_t> ClassResults::undecided_of(const StudentRow& row) const {
  const auto found = undecided.find(row.handin.student);
  return found == undecided.end() ? std::vector<std::size_t>{} : found->second;
}

LikenessNames ClassResults::names() const {
  LikenessNames all{{}, cases};
  for (const StudentRow& row : rows) all.students.push_back(row.handin.student);
  return all;
}

void write_results_json(const ClassResults& results, const TextOfRow& json_of, const WritePiece& write) {
  Json entries = Json::array();
  for (const Account& each : results.accounts)
    entries.push_back(
        {{"entry", json_text(each.entry)}, {"student", owner_json(each.student)}, {"fate", each.fate}});
  const std::string head = dump({{"format", results_format},
                                 {"suite", json_text(results.suite)},
                                 {"source", results.lms},
                                 {"problems", problems_json(results)},
                                 {"roster", roster_json(results.roster)},
                                 {"suspect_cases", suspects_json(results)},
                                 {"similarity", likeness_json(results.likeness, results.names())},
                                 {"entries", entries}});
  write(head.substr(0, head.rfind("\n}")) + ",\n  \"submissions\": [");
  for (std::size_t i = 0; i < results.rows.size(); ++i) write((i == 0 ? "\n    " : ",\n    ") + json_of(i));
  write("\n  ]\n}\n");
}

std::string class_summary(const ClassResults& results, const std::optional<SinceLastRun>& since,
                          const std::string& folder) {
  std::size_t marked = 0;
  double total = 0;
  for (const StudentRow& row : results.rows) {
    marked += row.standing.score ? 1U : 0U;
    total += row.standing.score.value_or(0);
  }
  std::string text =
      fmt::format("Graded {} of {}. Mean score: {}/{}.\n", marked, plural(results.rows.size(), "student"),
                  number_text(marked == 0 ? 0 : total / static_cast<double>(marked)),
                  json_number(results.max_score).dump());
  if (since) text += word_changes(*since) + word_other_tools(*since);
  text += word_warnings(results);
  if (const auto waiting =
          std::ranges::count_if(results.rows, [](const StudentRow& row) { return !row.unmarked.empty(); }))
    text += fmt::format(
        "Manual points are still to come for {}, so the sheets have no mark for them yet. Give those in "
        "`grader review {}`.\n",
        plural(static_cast<std::size_t>(waiting), "student"), visible(shell_word(folder)));
  if (const std::size_t alike = results.likeness.count_unusual())
    text +=
        fmt::format("More alike than is ordinary in this class: {} of programs.\n", plural(alike, "pair"));
  text += word_partly_compared(results.likeness, results.names());
  if (results.roster) text += word(*results.roster, folder);
  if (results.feedback) text += word(*results.feedback, folder);
  if (since && !since->stale_upload.empty())
    text += fmt::format("{} holds the marks of an earlier run. Give --roster again before you upload it.\n",
                        visible(since->stale_upload));
  return text + fmt::format("Open {} in a browser. The marks are in grades.csv beside it.\n",
                            visible(joined_path(folder, "index.html")));
}

}  // namespace grader
