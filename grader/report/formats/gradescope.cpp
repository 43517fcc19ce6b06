#include <fmt/format.h>

#include "report/formats/format.hpp"
#include "report/json.hpp"

namespace grader {
namespace {

std::string gradescope_report(const Result& result, const Surroundings& /*around*/) {
  Json tests = Json::array();
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    const CaseStory& each = result.cases[i];
    tests.push_back(
        {{"name", json_text((each.wanted.group.empty() ? "" : each.wanted.group + ": ") + each.wanted.name)},
         {"score", json_number(result.marks.cases[i].score)},
         {"max_score", json_number(each.wanted.worth())},
         {"status", each.passed() ? "passed" : "failed"},
         {"visibility", each.wanted.hidden ? "after_published" : "visible"},
         {"output", json_text(each.passed() ? "" : case_details(result, i))}});
  }
  for (const RuleResult& rule : result.rules) {
    if (!rule.passed) continue;
    tests.push_back(
        {{"name", "rule " + rule.name},
         {"score", json_number(-rule.deduction)},
         {"max_score", 0},
         {"status", *rule.passed ? "passed" : "failed"},
         {"visibility", "visible"},
         {"output", json_text(rule.is_broken() ? fmt::format("Line {}: {}", rule.line, rule.message) : "")}});
  }
  // Gradescope hides the total while a test is hidden, so the summary must not give it away.
  const bool any_hidden =
      std::ranges::any_of(result.cases, [](const CaseStory& each) { return each.wanted.hidden; });
  const char* visibility = any_hidden ? "after_published" : "visible";
  for (const Reason& each : result.breakdown) {
    if (each.is_for_cases || each.item.starts_with("rule:")) continue;
    tests.push_back({{"name", json_text(each.item.starts_with("mistake:") ? "slip" : each.item)},
                     {"score", json_number(each.points)},
                     {"max_score", 0},
                     {"status", each.points < 0 ? "failed" : "passed"},
                     {"visibility", visibility},
                     {"output", json_text(each.reason)}});
  }
  return dump({{"score", json_number(result.marks.score)},
               {"extra_data", {{"breakdown", breakdown_json(result.breakdown)}}},
               {"output", json_text(text_report(result, {.keeps_total_secret = any_hidden && result.built}))},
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
