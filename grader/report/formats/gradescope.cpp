#include <fmt/format.h>

#include <map>

#include "report/formats/format.hpp"
#include "report/json.hpp"
#include "report/wording.hpp"

namespace grader {
namespace {

// What students see at once is the result of the public cases by themselves. Whatever the hidden ones change
// in that is a further test, so that the tests still add up once all are shown.

constexpr const char* at_once = "visible";
constexpr const char* later = "after_published";

Json test_json(const std::string& name, double score, double most, bool passed, const char* visibility,
               const std::string& output) {
  return {{"name", json_text(name)},        {"score", json_number(score)},
          {"max_score", json_number(most)}, {"status", passed ? "passed" : "failed"},
          {"visibility", visibility},       {"output", json_text(output)}};
}

void add_case_tests(Json& tests, const Result& result, const Result& shown) {
  std::map<std::string, double> changes;
  std::size_t next = 0;
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    const Case& wanted = result.cases[i].wanted;
    const bool is_shown = next < shown.cases.size() && shown.cases[next].wanted.name == wanted.name;
    const Result& from = is_shown ? shown : result;
    const std::size_t index = is_shown ? next++ : i;
    const double score = from.marks.cases[index].score;
    const bool passed = from.cases[index].passed();
    changes[wanted.group] += result.marks.cases[i].score - score;
    tests.push_back(test_json((wanted.group.empty() ? "" : wanted.group + ": ") + wanted.name, score,
                              wanted.worth(), passed, wanted.hidden ? later : at_once,
                              passed ? "" : case_details(from, index)));
  }
  for (const GroupResult& group : result.groups) {
    if (const double change = changes[group.mark.name]; change < 0)
      tests.push_back(test_json(group.mark.name + ", with the hidden cases", change, 0, false, later,
                                state_of(group) + "."));
  }
}

void add_rule_tests(Json& tests, const Result& result, const Result& shown) {
  for (std::size_t i = 0; i < shown.rules.size(); ++i) {
    const RuleResult& rule = shown.rules[i];
    const RuleResult& in_the_end = result.rules.at(i);
    if (rule.passed)
      tests.push_back(test_json(
          "rule " + rule.name, -rule.deduction, 0, !rule.is_broken(), at_once,
          rule.is_broken() ? capitalised(line_words(rule.line, rule.cell)) + ": " + rule.message : ""));
    if (in_the_end.is_broken() != rule.is_broken())
      tests.push_back(test_json(fmt::format("rule {}, with the hidden cases", rule.name),
                                rule.deduction - in_the_end.deduction, 0, !in_the_end.is_broken(), later,
                                in_the_end.message));
  }
}

std::string gradescope_report(const Result& result, const Surroundings& /*around*/) {
  const bool any_hidden = result.without_hidden_cases != nullptr;
  const Result& shown = any_hidden ? *result.without_hidden_cases : result;
  Json tests = Json::array();
  add_case_tests(tests, result, shown);
  add_rule_tests(tests, result, shown);
  for (const Reason& each : result.breakdown) {
    if (each.is_for_cases || each.item.starts_with("rule:")) continue;
    tests.push_back(test_json(each.item.starts_with("mistake:") ? "slip" : each.item, each.points, 0,
                              each.points >= 0, any_hidden ? later : at_once, each.reason));
  }
  // Gradescope hides the total while a test is hidden, and never shows `extra_data`.
  return dump({{"score", json_number(result.marks.score)},
               {"extra_data", {{"breakdown", breakdown_json(result.breakdown)}}},
               {"output", json_text(text_report(shown, {.keeps_total_secret = any_hidden}))},
               {"output_format", "text"},
               {"test_output_format", "text"},
               {"test_name_format", "text"},
               {"stdout_visibility", "hidden"},
               {"tests", tests}});
}

}  // namespace

Format gradescope_format() {
  return {.name = "gradescope", .write = gradescope_report, .always_answers = true};
}

}  // namespace grader
