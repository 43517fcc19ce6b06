#include "web/findings.hpp"

#include <fmt/format.h>

#include "report/pages.hpp"
#include "report/wording.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Json places_in(const Result& result) {
  Json places = Json::array();
  const auto add = [&](const auto& source) {
    places.push_back({{"file", json_text(source.file)}, {"line", source.line}});
  };
  if (const BuildError* error = result.fatal_error()) add(error->source);
  for (const Mistake& mistake : result.mistakes) {
    for (const Pointer& pointer : mistake.pointers) add(pointer.source);
  }
  return places;
}

Strings names_of(const std::vector<Rule>& rules, bool only_costly) {
  Strings names;
  for (const Rule& rule : rules) {
    if (!only_costly || rule.deduction > 0) names.push_back(rule.name);
  }
  return names;
}

// A rule takes nothing from a program that earns nothing.
bool is_firm(const PageFindings& findings) {
  return findings.doubts.empty() &&
         (names_of(findings.unchecked_rules, true).empty() || findings.whole.marks.score <= 0);
}

std::string state_of_the_cases(const PageFindings& findings) {
  const std::size_t unsure = findings.doubts.size();
  if (!findings.sure)
    return unsure == 1 ? "the case is not checked here"
                       : fmt::format("none of the {} cases is checked here", unsure);
  const Result& sure = *findings.sure;
  const std::string passing =
      fmt::format("{} of {} pass", sure.cases_passed(), plural(findings.whole.cases.size(), "case"));
  return unsure == 0
             ? passing
             : fmt::format("{}, and {} {} not checked here", passing, unsure, unsure == 1 ? "is" : "are");
}

std::string headline_of(const PageFindings& findings) {
  std::string text = visible(findings.whole.candidate) + ": ";
  text += is_firm(findings) ? headline(findings.whole)
                            : state_of_the_cases(findings) + ". This page cannot give a score.";
  if (findings.has_hidden_cases) text += " The task has hidden cases too, which are not counted here.";
  if (const Strings rules = names_of(findings.unchecked_rules, false); !rules.empty() && findings.whole.built)
    text += fmt::format(" {} not checked here: {}.", rules.size() == 1 ? "This rule is" : "These rules are",
                        join(rules, ", "));
  return text;
}

// Each reason once, with its cases.
Json unchecked_cases(const PageFindings& findings) {
  Json reasons = Json::array();
  for (const CaseStory& each : findings.whole.cases) {
    const auto doubt = findings.doubts.find(each.wanted.name);
    if (doubt == findings.doubts.end()) continue;
    const Json reason = json_text(doubt->second);
    auto known = std::find_if(reasons.begin(), reasons.end(),
                              [&](const Json& other) { return other["reason"] == reason; });
    if (known == reasons.end())
      known = reasons.insert(known, Json{{"reason", reason}, {"cases", Json::array()}, {"passed", 0}});
    (*known)["cases"].push_back(json_text(each.wanted.name));
    (*known)["passed"] = (*known)["passed"].get<int>() + (each.passed() ? 1 : 0);
  }
  return reasons;
}

std::string html_of_what_is_sure(const PageFindings& findings) {
  if (!findings.sure) return "";
  Result result = *findings.sure;
  for (const Rule& rule : findings.unchecked_rules)
    result.rules.push_back({.name = rule.name, .message = "Not checked here. It still counts."});
  const bool adds_up = is_firm(findings) && result.ungradable.empty() && result.breakdown.size() > 1;
  return findings_html(result, Audience::student) +
         (adds_up ? mark_html({result.marks.score, result.marks.max_score, result.breakdown}) : "");
}

// As `check --format json`, where a case that is not checked here has no verdict.
Json report_of(const PageFindings& findings) {
  Json report = result_json(findings.whole);
  if (!is_firm(findings)) report["score"] = nullptr;
  for (std::size_t i = 0; i < findings.whole.cases.size(); ++i) {
    const auto doubt = findings.doubts.find(findings.whole.cases[i].wanted.name);
    if (doubt != findings.doubts.end())
      report["cases"][i].update(
          {{"verdict", "not-run"}, {"message", json_text(doubt->second)}, {"score", 0}, {"unchecked", true}});
  }
  return report;
}

}  // namespace

Json json_for_the_page(const PageFindings& findings) {
  const bool has_faults = findings.unsure && (!findings.unsure->built || !findings.unsure->mistakes.empty());
  return {{"headline", json_text(headline_of(findings))},
          {"firm", is_firm(findings)},
          {"perfect", is_firm(findings) && findings.whole.is_perfect() && findings.unchecked_rules.empty()},
          {"html", json_text(html_of_what_is_sure(findings))},
          {"unchecked", unchecked_cases(findings)},
          // An instructor's has no list of cases, with its crosses.
          {"unsureHtml", json_text(has_faults ? findings_html(*findings.unsure, Audience::instructor) : "")},
          {"places", findings.sure ? places_in(*findings.sure) : Json::array()},
          {"report", report_of(findings)}};
}

}  // namespace grader
