#include "rules/rules.hpp"

#include <set>

namespace grader {

#define RULE(function) RuleKind function();
#include "rules/rules.def"
#undef RULE

// A task for C that also takes Python cannot ask that for srand() or <cmath>.
static bool asks_in_another_language(const Rule& rule, const Suite& suite, const Submission& submission) {
  const Language* asked = language_of(suite.languages, suite.first_asked());
  const auto is_from_c = [](const std::string& name) {
    return name.starts_with("std::") || name.ends_with(".h") || name.starts_with('<') ||
           one_of(name, {"rand", "srand", "scanf", "cin", "cout", "malloc", "free", "iostream", "iomanip",
                         "cstdlib", "cmath", "ctime", "vector"});
  };
  return !submission.language.is_linked() &&
         (asked != nullptr ? asked->name != submission.language.name
                           : std::ranges::any_of(rule.subjects, is_from_c));
}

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

FactsWanted facts_for(const std::vector<Rule>& rules) {
  std::set<Fact> facts;
  Strings signatures;
  for (const Rule& rule : rules) {
    const RuleKind& kind = *rule_kind(rule.name);
    facts.insert(kind.facts.begin(), kind.facts.end());
    if (!rule.within.empty()) facts.insert(Fact::structure);
    if (has(kind.options, "signatures")) append(signatures, rule.subjects);
  }
  return {{facts.begin(), facts.end()}, signatures};
}

bool needs_memory_checks(const std::vector<Rule>& rules) {
  return std::ranges::any_of(rules,
                             [](const Rule& rule) { return rule_kind(rule.name)->needs_memory_checks; });
}

Finding check_rule(const Rule& rule, const Suite& suite, const Evidence& evidence) {
  if (!evidence.submission) return not_checked("it needs the source");
  const RuleKind& kind = *rule_kind(rule.name);
  const Built& built = evidence.inspected();
  const std::vector<Fact> facts = facts_for({rule}).kinds;
  if ((kind.needs_build || !facts.empty()) && !built.ok) return not_checked("the program did not build");
  for (const Fact fact : facts) {
    if (has(built.facts.unavailable, fact))
      return not_checked(fact == Fact::structure ? "the compiler did not show the program's structure"
                                                 : "the suite's flags leave out debug information");
    if (!has(built.facts.gathered, fact))
      return not_checked("this rule is for C, C++, Python and Java, as the grader itself builds them");
  }
  if (one_of(rule.name, {"require-call", "require-include"}) && rule.within.empty() &&
      asks_in_another_language(rule, suite, *evidence.submission))
    return does_not_apply("it names what another language has");
  return kind.check(rule, {rule, suite, evidence, *evidence.submission});
}

}  // namespace grader
