#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

Finding check_loops(const Rule& rule, const Code& code) {
  const auto first = code.first_charged(code.built.facts.loops);
  if (!first) return {};
  return broken(first->place,
                fmt::format("Loops are not allowed {}{}, and this `{}` makes one.", where_it_holds(rule),
                            rule.within.empty() ? "" : ", or in what is called from there", first->name));
}

}  // namespace

RuleKind no_loops_rule() {
  return {.name = "no-loops",
          .about = "No loop.",
          .options = {"in"},
          .facts = {Fact::structure},
          .check = check_loops};
}

}  // namespace grader
