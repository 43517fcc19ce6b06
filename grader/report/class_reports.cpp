#include "report/class_reports.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <span>

#include "report/pages.hpp"
#include "report/student.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t pairs_on_the_page = 25;
constexpr std::size_t most_named = 12;

Json grouped_mistakes(const std::vector<StudentRow>& rows) {
  std::map<std::string, Json> groups;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const auto& [key, label] : rows[i].mistakes) {
      Json& students =
          groups.try_emplace(key, Json{{"message", json_text(label)}, {"students", Json::array()}})
              .first->second["students"];
      if (students.empty() || students.back() != i) students.push_back(i);
    }
  }
  std::vector<Json> list;
  list.reserve(groups.size());
  for (auto& [key, group] : groups) list.push_back(std::move(group));
  std::ranges::stable_sort(list, std::greater(), [](const Json& group) { return group["students"].size(); });
  return list;
}

struct SuspectCase {
  std::string name;
  std::size_t failing = 0;
  std::size_t of = 0;
};

// Cases that nearly all fail, of the students whose programs pass anything at all.
std::vector<SuspectCase> suspect_cases(const ClassResults& results) {
  Strings running;
  for (const StudentRow& row : results.rows) {
    if (row.standing.built && row.standing.score) running.push_back(row.standing.verdicts);
  }
  const auto passes_some = [](const std::string& verdicts) { return has(verdicts, '0'); };
  if (std::ranges::any_of(running, passes_some)) std::erase_if(running, std::not_fn(passes_some));
  std::vector<SuspectCase> suspects;
  for (std::size_t i = 0; i < results.cases.size() && running.size() >= 3; ++i) {
    const auto failing = static_cast<std::size_t>(
        std::ranges::count_if(running, [&](const std::string& verdicts) { return verdicts[i] != '0'; }));
    if (100 * failing >= 85 * running.size()) suspects.push_back({results.cases[i], failing, running.size()});
  }
  return suspects;
}

Json suspects_json(const ClassResults& results) {
  Json list = Json::array();
  for (const auto& [name, failing, of] : suspect_cases(results))
    list.push_back({{"case", json_text(name)}, {"failing", failing}, {"of", of}});
  return list;
}

Json owner_json(const std::string& student) { return student.empty() ? Json() : json_text(student); }

Json problems_json(const ClassResults& results) {
  Json list = Json::array();
  for (const Problem& each : results.problems)
    list.push_back({{"entry", json_text(each.entry)},
                    {"student", owner_json(each.student)},
                    {"reason", json_text(each.reason)}});
  return list;
}

struct RosterList {
  const char* field;
  const char* words;
  Strings RosterOutcome::*students;
};

constexpr std::array roster_lists{
    RosterList{"without_submission", "On the roster, with no submission", &RosterOutcome::without_submission},
    RosterList{"not_on_roster", "Handed in, but not on the roster", &RosterOutcome::not_on_roster},
    RosterList{"excused", "Excused, so left as they were", &RosterOutcome::excused},
    RosterList{"locked", "Locked in the LMS, so left as they were", &RosterOutcome::locked},
    RosterList{"replaced", "Had another mark, which the upload will replace", &RosterOutcome::replaced}};

Json roster_json(const std::optional<RosterOutcome>& roster) {
  if (!roster) return nullptr;
  Json json{{"file", json_text(roster->file)}, {"column", json_text(roster->column)}};
  for (const RosterList& list : roster_lists) json[list.field] = json_texts((*roster).*list.students);
  return json;
}

std::string some_of(const Strings& names, std::size_t most) {
  if (names.size() <= most) return visible(join(names, ", "));
  return fmt::format("{} and {} more",
                     visible(join({names.begin(), names.begin() + static_cast<std::ptrdiff_t>(most)}, ", ")),
                     names.size() - most);
}

Strings roster_remarks(const std::optional<RosterOutcome>& roster, std::size_t most) {
  Strings remarks;
  for (const RosterList& list : roster_lists) {
    if (roster && !((*roster).*list.students).empty())
      remarks.push_back(fmt::format("{}: {}", list.words, some_of((*roster).*list.students, most)));
  }
  return remarks;
}

std::string word_changes(const SinceLastRun& since) {
  if (since.changes.empty()) return "No mark has changed since the last run.\n";
  const auto mark_text = [](std::optional<double> score) { return score ? number_text(*score) : "no mark"; };
  std::string text = plural(since.changes.size(), "mark") + " changed since the last run:\n";
  for (const MarkChange& change : since.changes) {
    text += fmt::format("  {}: {} -> {}\n", visible(change.student), mark_text(change.before),
                        mark_text(change.now));
    if (!change.why.empty()) text += "    " + visible(change.why) + "\n";
  }
  if (since.other_grader)
    text +=
        "The last run was made by another version of grader, and verdicts are corrected between versions.\n";
  if (since.other_options) text += "The last run had other sandbox options, or other files under --allow.\n";
  return text;
}

std::string word_warnings(const ClassResults& results) {
  const auto& problems = results.problems;
  std::string text = problems.empty() ? "" : plural(problems.size(), "problem") + " to look at:\n";
  for (std::size_t i = 0; i < std::min(problems.size(), most_named); ++i)
    text += fmt::format("  {}: {}\n", visible(shorten(problems[i].entry, 120)), visible(problems[i].reason));
  if (problems.size() > most_named) text += "  ... the rest are in index.html and results.json\n";
  Strings suspects;
  for (const SuspectCase& suspect : suspect_cases(results)) suspects.push_back(suspect.name);
  if (!suspects.empty())
    text +=
        fmt::format("Nearly everyone fails {}; the suite may be at fault.\n", some_of(suspects, most_named));
  return text;
}

}  // namespace

std::string text_cell(std::string_view text) {
  const std::string cell = visible(text);
  const auto starts_formula = [start = trim(cell)](std::string_view sign) { return start.starts_with(sign); };
  const bool dangerous =
      std::ranges::any_of(Strings{"=", "+", "-", "@", "＝", "＋", "－", "＠"}, starts_formula);
  return fmt::format("\"{}{}\"", dangerous ? "'" : "", replace_all(cell, "\"", "\"\""));
}

std::string grades_csv(const ClassResults& results) {
  // With the byte-order mark, Excel reads the file as UTF-8.
  std::string text = "\uFEFFstudent,name,score,max_score,cases_passed,status,late,attempt,note\r\n";
  for (const StudentRow& row : results.rows) {
    const auto& score = row.standing.score;
    text += fmt::format("{},{},{},{},{},{},{},{},{}\r\n", text_cell(row.handin.student),
                        text_cell(row.handin.full_name), score ? json_number(*score).dump() : "",
                        json_number(results.max_score).dump(), std::ranges::count(row.standing.verdicts, '0'),
                        row.status,
                        !row.late   ? ""
                        : *row.late ? "yes"
                                    : "no",
                        row.handin.attempt.empty() ? "" : text_cell(row.handin.attempt),
                        text_cell(score ? row.note : row.trouble));
  }
  return text;
}

void write_results_json(const ClassResults& results, const TextOfRow& json_of, const WritePiece& write) {
  const auto student = [&](std::size_t row) { return json_text(results.rows[row].handin.student); };
  Json pairs = Json::array();
  for (const SimilarPair& pair : results.pairs)
    pairs.push_back({{"a", student(pair.a)}, {"b", student(pair.b)}, {"score", pair.score}});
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
                                 {"similarity", {{"pairs", pairs}}},
                                 {"entries", entries}});
  write(head.substr(0, head.rfind("\n}")) + ",\n  \"submissions\": [");
  for (std::size_t i = 0; i < results.rows.size(); ++i) write((i == 0 ? "\n    " : ",\n    ") + json_of(i));
  write("\n  ]\n}\n");
}

void write_overview(const ClassResults& results, const TextOfRow& details_of, const TextOfRow& listing_of,
                    const WritePiece& write) {
  const auto side = [&](std::size_t row, const std::vector<int>& lines) {
    return Json{
        {"student", row}, {"text", visible_lines(shorten(listing_of(row), 64 * kilobyte))}, {"lines", lines}};
  };
  Json pairs = Json::array();
  for (const SimilarPair& pair :
       std::span(results.pairs).first(std::min(results.pairs.size(), pairs_on_the_page)))
    pairs.push_back(
        {{"score", pair.score}, {"sides", {side(pair.a, pair.lines_of_a), side(pair.b, pair.lines_of_b)}}});
  Json students = Json::array();
  for (const StudentRow& row : results.rows) {
    students.emplace_back(student_json(row))
        .update({{"score", json_number(row.standing.score.value_or(0))},
                 {"verdicts", row.standing.verdicts},
                 {"trouble", json_text(row.trouble)},
                 {"rules_broken", row.standing.broken_rules.size()}});
  }
  const Json data{{"maxScore", json_number(results.max_score)},
                  {"cases", json_texts(results.cases)},
                  {"students", students},
                  {"mistakes", grouped_mistakes(results.rows)},
                  {"suspects", suspects_json(results)},
                  {"problems", problems_json(results)},
                  {"rosterRemarks", roster_remarks(results.roster, SIZE_MAX)},
                  {"pairs", pairs}};
  write(overview_start(results.suite) + overview_block("data", data.dump()));
  for (std::size_t i = 0; i < results.rows.size(); ++i)
    write(overview_block(fmt::format("details-{}", i), Json(details_of(i)).dump()));
  write(overview_end());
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
  if (since) text += word_changes(*since);
  text += word_warnings(results);
  if (const auto& roster = results.roster)
    text += fmt::format("Ready to upload: {}, with the column {} filled in.\n",
                        visible(joined_path(folder, roster->file)), in_quotes(roster->column, 100));
  for (const std::string& remark : roster_remarks(results.roster, most_named)) text += "  " + remark + "\n";
  if (since && !since->stale_upload.empty())
    text += fmt::format("{} holds the marks of an earlier run. Give --roster again before you upload it.\n",
                        visible(since->stale_upload));
  return text + fmt::format("Open {} in a browser. The marks are in grades.csv beside it.\n",
                            visible(joined_path(folder, "index.html")));
}

}  // namespace grader
