#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

Finding check_loops(const Rule& rule, const Code& code) {
  std::vector<Usage> loops = code.built.facts.loops;
  std::erase_if(loops, [&](const Usage& loop) {
    bool is_in_a_function = false;
    for (const Function& each : code.built.facts.functions) {
      if (each.holds(loop.place) && each.is_used) return false;
      is_in_a_function = is_in_a_function || each.holds(loop.place);
    }
    return is_in_a_function && rule.within.empty();
  });
  const auto first = code.first_charged(loops);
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
