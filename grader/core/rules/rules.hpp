#pragma once

#include "model/evidence.hpp"
#include "rules/rule.hpp"

namespace grader {

const std::vector<RuleKind>& rule_kinds();
const RuleKind* rule_kind(std::string_view name);

// What a build must gather for these rules.
FactsWanted facts_for(const std::vector<Rule>& rules);
bool needs_memory_checks(const std::vector<Rule>& rules);

Finding check_rule(const Rule& rule, const Suite& suite, const Evidence& evidence);

}  // namespace grader
