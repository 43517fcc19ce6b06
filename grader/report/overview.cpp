#include "report/overview.hpp"

#include "mark/items.hpp"
#include "mark/trails.hpp"
#include "report/details.hpp"
#include "report/student.hpp"
#include "report/writeup.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// It follows the digits of the verdicts.
constexpr char no_verdict = '8';

Json grouped_mistakes(const std::vector<StudentRow>& rows) {
  // Students whose mistake shows in the same words, and who fail the same cases, most likely have the same
  // fault.
  using Variants = std::map<std::pair<std::string, std::string>, std::vector<std::size_t>>;
  std::map<std::string, Variants> groups;
  std::map<std::string, double> charges;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Strings seen;
    for (const auto& [item, label] : rows[i].mistakes) {
      if (item == unbuilt_parts) continue;
      if (!has(seen, item)) groups[item][{label, rows[i].standing.verdicts}].push_back(i);
      for (const auto& [charged, points] : rows[i].standing.items) {
        if (charged == item) charges[item] = -points;
      }
      seen.push_back(item);
    }
  }
  const auto size_of = [](const Json& group) { return group["students"].size(); };
  std::vector<Json> list;
  for (const auto& [item, variants] : groups) {
    std::vector<Json> listed;
    std::vector<std::size_t> all;
    for (const auto& [key, students] : variants) {
      listed.push_back({{"message", prose_json(key.first)}, {"students", students}});
      append(all, students);
    }
    std::ranges::stable_sort(listed, std::greater(), size_of);
    list.push_back({{"item", item},
                    {"message", listed.front()["message"]},
                    {"students", all},
                    {"variants", listed},
                    {"charge", json_number(charges[item])}});
  }
  std::ranges::stable_sort(list, std::greater(), size_of);
  return list;
}

Json problems_data(const ClassResults& results) {
  Json list = problems_json(results);
  for (Json& each : list) each["reason"] = prose_json(each["reason"].get<std::string>());
  return list;
}

Json row_data(const StudentRow& row, const std::vector<std::size_t>& undecided) {
  const Standing& standing = row.standing;
  std::string verdicts = standing.verdicts;
  for (const std::size_t index : undecided) verdicts.at(index) = no_verdict;
  const auto unbuilt =
      std::ranges::find(row.mistakes, unbuilt_parts, [](const auto& each) { return each.first; });
  double item_points = 0;
  for (const auto& [item, points] : standing.items) item_points += item.starts_with(applying) ? points : 0;
  Json json = student_json(row);
  json.update({{"score", standing.score ? json_number(*standing.score) : Json()},
               {"provisional", standing.is_provisional},
               {"itemPoints", json_number(item_points)},
               {"built", standing.built},
               {"hasProgram", row.has_program},
               {"program", standing.source_digest},
               {"verdicts", verdicts},
               {"earned", standing.earned},
               {"rules", standing.broken_rules},
               {"note", prose_json(row.note)},
               {"unbuilt", prose_json(unbuilt == row.mistakes.end() ? "" : unbuilt->second)},
               {"fix", json_text(row.fix)},
               {"unmarked", json_texts(row.unmarked)},
               {"stale", json_texts(row.stale)},
               {"attemptNumber", row.attempt_number}});
  return json;
}

}  // namespace

Json suite_data(const Suite& suite) {
  Json data{{"cases", Json::array()},
            {"manual", Json::array()},
            {"groups", Json::array()},
            {"rules", Json::array()}};
  for (const Case& each : suite.cases) data["cases"].push_back(case_outline_json(each));
  for (const ManualItem& item : suite.rubric.manual)
    data["manual"].push_back({{"name", json_text(item.name)}, {"points", json_number(item.points)}});
  for (const Group& group : suite.groups) data["groups"].push_back(json_text(group.name));
  for (const Rule& rule : suite.rules) data["rules"].push_back(rule.name);
  return data;
}

Json class_data(const ClassResults& results, const std::vector<Adjustment>& rows) {
  Json students = Json::array();
  for (const StudentRow& row : results.rows) students.push_back(row_data(row, results.undecided_of(row)));
  Json decisions = Json::array();
  const auto trails = trails_of(rows);
  for (const Adjustment& row : rows) {
    const Trail& trail = trails.at({row.student, row.item});
    decisions.push_back({{"student", json_text(row.student)},
                         {"item", json_text(row.item)},
                         {"value", json_text(row.value)},
                         {"comment", json_text(row.comment)},
                         {"by", json_text(row.by)},
                         {"number", json_number(row.number)},
                         {"heldBy", trail.empty() ? Json() : json_text(author_of(trail))},
                         {"withdraws", row.withdraws},
                         {"line", row.line}});
  }
  return {{"maxScore", json_number(results.max_score)},
          {"students", students},
          {"mistakes", grouped_mistakes(results.rows)},
          {"suspects", suspects_json(results)},
          {"problems", problems_data(results)},
          {"rosterRemarks", roster_remarks(results.roster, SIZE_MAX)},
          {"upload", results.roster ? json_text(results.roster->file) : Json()},
          {"pairs", likeness_data(results.likeness, results.names())},
          {"decisions", decisions}};
}

}  // namespace grader
