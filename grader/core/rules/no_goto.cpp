#include "rules/rule.hpp"

namespace grader {
namespace {

Finding check_goto(const Rule& rule, const Code& code) {
  const auto place = code.find_token([](const Token& token) { return token.text == "goto"; });
  if (!place || code.built.facts.labels.empty()) return {};
  return broken(*place, "goto is not allowed " + where_it_holds(rule) + "; use a loop or a function.");
}

}  // namespace

RuleKind no_goto_rule() {
  return {.name = "no-goto",
          .about = "No goto.",
          .options = {"in"},
          .facts = {Fact::declarations},
          .check = check_goto};
}

}  // namespace grader
