#include "rules/rules.hpp"

#include <set>

namespace grader {

#define RULE(function) RuleKind function();
#include "rules/rules.def"
#undef RULE

const std::vector<RuleKind>& rule_kinds() {
  static const std::vector<RuleKind> kinds{
#define RULE(function) function(),
#include "rules/rules.def"
#undef RULE
  };
  return kinds;
}

const RuleKind* rule_kind(std::string_view name) {
  const auto found = std::ranges::find(rule_kinds(), name, &RuleKind::name);
  return found == rule_kinds().end() ? nullptr : &*found;
}

std::vector<Fact> facts_for(const std::vector<Rule>& rules) {
  std::set<Fact> facts;
  for (const Rule& rule : rules)
    facts.insert(rule_kind(rule.name)->facts.begin(), rule_kind(rule.name)->facts.end());
  return {facts.begin(), facts.end()};
}

Finding check_rule(const Rule& rule, const Suite& suite, const Evidence& evidence) {
  if (!evidence.submission) return not_checked("it needs the source");
  const RuleKind& kind = *rule_kind(rule.name);
  const Built& built = evidence.built();
  if ((kind.needs_build || !kind.facts.empty()) && !built.ok) return not_checked("the program did not build");
  for (const Fact fact : kind.facts) {
    if (has(built.facts.unavailable, fact))
      return not_checked("the suite's flags leave out debug information");
    if (!has(built.facts.gathered, fact))
      return not_checked("this rule is for C and C++ built by the grader's own compiler command");
  }
  return kind.check(rule, {suite, *evidence.submission, built});
}

}  // namespace grader
