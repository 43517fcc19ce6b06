#include "gradebook/term_reports.hpp"

#include <array>

#include "report/class_reports.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// A class of near copies has thousands.
constexpr std::size_t most_pairs_listed = 2000;

Json number_or_null(const std::optional<double>& number) { return number ? json_number(*number) : Json(); }

std::string number_cell(const std::optional<double>& number) {
  return number ? json_number(*number).dump() : "";
}

Json term_cell_json(const Gradebook& book, const TermStudent& student, std::size_t assignment) {
  constexpr std::array states{"graded", "missing", "excused", "needs-review"};
  const TermCell& cell = student.cells[assignment];
  const DatedMark* mark = cell.mark();
  Json json = Json::object();
  json["score"] = number_or_null(cell.score);
  json["max_score"] = json_number(book.assignments[assignment].max_score);
  json["dropped"] = cell.is_dropped;
  json["percent"] = number_or_null(cell.percent);
  json["status"] = states.at(static_cast<std::size_t>(cell.state));
  json["late_days"] = cell.late_days();
  json["id"] = cell.works.empty() ? Json() : json_text(cell.works.front()->handin.student);
  json["mistakes"] = json_texts(mark == nullptr ? Strings{} : mark->kinds_of_mistake);
  json["explanation"] = json_text(word_cell(book, student, assignment));
  return json;
}

Json term_student_json(const Gradebook& book, const TermStudent& student) {
  const Arrangement& arrangement = book.plan.arrangement_for(student.student);
  Json json{{"student", json_text(student.student)},
            {"name", json_text(student.full_name())},
            {"also", json_texts(arrangement.also)},
            {"total", number_or_null(student.total)},
            {"late_days_used", student.late_days_used()},
            {"extra_days", arrangement.extra_days},
            {"explanation", json_text(word_total(book, student))}};
  Json& cells = json["assignments"] = Json::object();
  for (std::size_t i = 0; i < book.assignments.size(); ++i)
    cells[valid_utf8(book.assignments[i].planned.name)] = term_cell_json(book, student, i);
  return json;
}

void add_trends(const Gradebook& book, const Trends& trends, Json& json) {
  const auto name = [&](std::size_t student) { return json_text(book.students[student].student); };
  for (const char* list : {"stopped", "falling", "mistakes", "pairs"}) json[list] = Json::array();
  for (const auto& [student, missed] : trends.stopped)
    json["stopped"].push_back({{"student", name(student)}, {"missed", missed}});
  for (const auto& [student, before, lately] : trends.falling)
    json["falling"].push_back(
        {{"student", name(student)}, {"before", json_number(before)}, {"lately", json_number(lately)}});
  for (const LastingMistake& mistake : trends.mistakes) {
    Json students = Json::array();
    for (const std::size_t student : mistake.students) students.push_back(name(student));
    json["mistakes"].push_back(
        {{"kind", json_text(mistake.kind)}, {"counts", mistake.counts}, {"students", std::move(students)}});
  }
  const std::size_t listed = std::min(trends.pairs.size(), most_pairs_listed);
  for (std::size_t i = 0; i < listed; ++i) {
    const LastingPair& pair = trends.pairs[i];
    Json alike = Json::array();
    for (const auto& [assignment, works] : pair.alike) {
      const MarkedAssignment& marked = book.assignments[assignment];
      alike.push_back({{"assignment", json_text(marked.planned.name)},
                       {"score", works.score},
                       {"ids", json_texts({marked.works[works.a].handin.student,
                                           marked.works[works.b].handin.student})}});
    }
    json["pairs"].push_back({{"a", name(pair.a)}, {"b", name(pair.b)}, {"alike", std::move(alike)}});
  }
  json["more_pairs"] = trends.pairs.size() - listed;
}

}  // namespace

std::string gradebook_csv(const Gradebook& book) {
  // With the byte-order mark, Excel reads the file as UTF-8.
  std::string text = "\uFEFFstudent,name,total,late_days_used";
  for (const MarkedAssignment& each : book.assignments)
    text += "," + text_cell(each.planned.name) + "," + text_cell(each.planned.name + " %");
  text += ",note\r\n";
  for (const TermStudent& student : book.students) {
    Strings cells{text_cell(student.student), text_cell(student.full_name()), number_cell(student.total),
                  std::to_string(student.late_days_used())};
    for (const TermCell& cell : student.cells)
      append(cells, Strings{number_cell(cell.score), number_cell(cell.percent)});
    cells.push_back(text_cell(note_on_term(book, student)));
    text += join(cells, ",") + "\r\n";
  }
  return text;
}

Json term_json(const Gradebook& book, const Trends& trends, const std::vector<TermProblem>& problems,
               const std::optional<RosterOutcome>& roster, const Strings& overviews) {
  Json json{{"format", results_format},         {"term", json_text(book.plan.name)},
            {"late_days", book.plan.late_days}, {"drop_lowest", book.plan.drop_lowest},
            {"assignments", Json::array()},     {"problems", Json::array()},
            {"roster", roster_json(roster)}};
  for (std::size_t i = 0; i < book.assignments.size(); ++i) {
    const MarkedAssignment& each = book.assignments[i];
    json["assignments"].push_back({{"name", json_text(each.planned.name)},
                                   {"weight", json_number(each.planned.weight)},
                                   {"max_score", json_number(each.max_score)},
                                   {"due", each.due ? Json(each.due_text) : Json()},
                                   {"overview", json_text(overviews.at(i))}});
  }
  for (const auto& [assignment, students, reason] : problems)
    json["problems"].push_back({{"assignment", assignment.empty() ? Json() : json_text(assignment)},
                                {"students", json_texts(students)},
                                {"reason", json_text(reason)}});
  add_trends(book, trends, json);
  Json& students = json["students"] = Json::array();
  for (const TermStudent& student : book.students) students.push_back(term_student_json(book, student));
  return json;
}

}  // namespace grader
