#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

Finding check_arrays(const Rule& rule, const Code& code) {
  const auto first = code.first_charged(code.built.facts.arrays);
  if (!first) return {};
  return broken(first->place, fmt::format("Arrays are not allowed {}, and `{}` is one.", where_it_holds(rule),
                                          first->name));
}

}  // namespace

RuleKind no_arrays_rule() {
  return {.name = "no-arrays",
          .about = "No array, in any disguise.",
          .options = {"in"},
          .facts = {Fact::declarations},
          .check = check_arrays};
}

}  // namespace grader
