#include "gradebook/plan.hpp"

#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr long long most_days = 365;

std::string place_of(const Node& node) {
  return fmt::format("{}:{}", *node.file, node.key.empty() ? node.line : node.key_line);
}

std::size_t count_under(const Node& map, std::string_view key, long long most) {
  const Node* node = map.find(key);
  return node == nullptr ? 0 : static_cast<std::size_t>(node->as_integer(0, most));
}

std::vector<const Node*> list_under(const Node& map, std::string_view key) {
  const Node* node = map.find(key);
  return node == nullptr ? std::vector<const Node*>{} : node->as_list();
}

std::string line_in(const Node& node, std::string_view example) {
  const std::string_view text = trim(node.as_text());
  if (text.empty() || contains(text, "\n"))
    node.reject(fmt::format("{} must be one line of text, such as {}", in_quotes(node.key), example));
  return std::string(text);
}

void add_assignment(const Node& node, TermPlan& plan) {
  node.allow_keys({"name", "results", "weight"});
  const Node& name = node.require("name", "lab1");
  PlannedAssignment added{.name = line_in(name, "lab1"),
                          .results = line_in(node.require("results", "lab1-marks"), "lab1-marks"),
                          .place = place_of(node)};
  if (const Node* weight = node.find("weight")) added.weight = weight->as_number(0, 1000);
  if (one_of(added.name, {"student", "name", "total", "late_days_used", "note"}))
    name.reject(fmt::format("the gradebook has a column {} of its own; rename the assignment",
                            in_quotes(added.name)));
  if (std::ranges::count(plan.assignments, added.name, &PlannedAssignment::name) > 0)
    name.reject(fmt::format("duplicate assignment {}; rename one of them", in_quotes(added.name)));
  plan.assignments.push_back(std::move(added));
}

void add_arrangement(const Node& node, const Node& students, TermPlan& plan) {
  node.allow_keys({"also", "is-not", "excused", "extra-days"});
  Arrangement added{.extra_days = count_under(node, "extra-days", most_days), .place = place_of(node)};
  for (const Node* other : list_under(node, "also")) {
    const std::string& name = other->as_text();
    if (students.find(name) != nullptr)
      other->reject(fmt::format("{} has an entry of their own; say all about one student under one name",
                                in_quotes(name)));
    if (const auto [known, is_new] = plan.main_names.emplace(name, node.key); !is_new)
      other->reject(fmt::format("{} is already a name of {}; give each name once", in_quotes(name),
                                in_quotes(known->second)));
    added.also.push_back(name);
  }
  for (const Node* other : list_under(node, "is-not")) {
    if (other->as_text() == node.key || has(added.also, other->text))
      other->reject(fmt::format("{} is this student's own name; take it out of `is-not` or `also`",
                                in_quotes(other->text)));
    added.is_not.push_back(other->text);
  }
  Strings assignments;
  for (const PlannedAssignment& each : plan.assignments) assignments.push_back(each.name);
  for (const Node* each : list_under(node, "excused")) added.excused.push_back(each->as_choice(assignments));
  plan.arrangements[node.key] = std::move(added);
}

}  // namespace

const std::string& TermPlan::name_on(const Handin& handin) const {
  // An ID under `also` tells apart two people who have one name.
  const bool by_name = goes_by_full_name && !handin.full_name.empty() && !main_names.contains(handin.student);
  return by_name ? handin.full_name : handin.student;
}

const std::string& TermPlan::student_called(const std::string& any_name) const {
  const auto found = main_names.find(any_name);
  return found == main_names.end() ? any_name : found->second;
}

const Arrangement& TermPlan::arrangement_for(const std::string& student) const {
  static const Arrangement none;
  const auto found = arrangements.find(student);
  return found == arrangements.end() ? none : found->second;
}

TermPlan read_term_plan(const Node& root) {
  constexpr std::string_view example = "[{name: lab1, results: lab1-marks}]";
  if (root.kind != Node::Kind::empty)
    root.allow_keys({"format", "name", "late-days", "drop-lowest", "match-by", "assignments", "students"});
  if (const Node* format = root.find("format"); format != nullptr && format->as_text() != "1")
    format->reject("this grader reads `format: 1`; install a newer one, or write that");
  TermPlan plan{.late_days = count_under(root, "late-days", most_days),
                .drop_lowest = count_under(root, "drop-lowest", 1000)};
  if (const Node* name = root.find("name")) plan.name = line_in(*name, "Autumn");
  if (const Node* key = root.find("match-by"))
    plan.goes_by_full_name = key->as_choice({"id", "name"}) == "name";

  const Node& assignments = root.require("assignments", example);
  for (const Node* each : assignments.as_list()) add_assignment(*each, plan);
  if (std::ranges::none_of(plan.assignments, [](const PlannedAssignment& each) { return each.weight > 0; }))
    assignments.reject(
        fmt::format("no assignment counts; list one whose weight is above 0, as in {}", example));

  if (const Node* students = root.find("students");
      students != nullptr && students->kind != Node::Kind::empty) {
    for (const Node& each : students->as_map()) add_arrangement(each, *students, plan);
  }
  return plan;
}

}  // namespace grader
