#include "report/formats/checks.hpp"

#include "report/formats/terminal.hpp"
#include "report/wording.hpp"

namespace grader {

std::string build_messages(const Result& result) { return join(why_it_does_not_build(result, 30), "\n"); }

std::vector<Check> checks_of(const Result& result) {
  using enum Check::State;
  std::vector<Check> checks;
  if (!result.built)
    checks.push_back(
        {"build", "build", failed, "build-error", "The program does not build.", build_messages(result),
         result.fatal_error() == nullptr ? std::nullopt : std::optional(result.fatal_error()->source)});
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    const CaseStory& each = result.cases[i];
    const auto state = each.passed() ? passed
                       : each.verdict == Verdict::not_run && (!result.built || !result.ungradable.empty())
                           ? skipped
                           : failed;
    checks.push_back({each.wanted.group.empty() ? "cases" : "cases." + each.wanted.group, each.wanted.name,
                      state, std::string(name_of(each.verdict)), summary_of(each),
                      state == failed ? case_details(result, i) : "", each.source});
  }
  for (const RuleResult& rule : result.rules) {
    Check check{"rules", "rule " + rule.name,
                !rule.passed   ? skipped
                : *rule.passed ? passed
                               : failed,
                "broken-rule", rule.message};
    if (rule.has_a_place()) check.source = SourceLine{rule.file, rule.line, "", rule.cell};
    if (rule.is_broken()) check.details = finding_of(rule) + "\n";
    checks.push_back(std::move(check));
  }
  return checks;
}

}  // namespace grader
