#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

Finding check_globals(const Rule& /*rule*/, const Code& code) {
  const auto first = earliest(code.built.facts.globals);
  if (!first) return {};
  return broken(
      first->place,
      fmt::format("`{}` is a global variable; declare it inside a function and pass it on.", first->name));
}

}  // namespace

RuleKind no_globals_rule() {
  return {.name = "no-globals",
          .about = "No global variable that is not constant.",
          .facts = {Fact::declarations},
          .check = check_globals};
}

}  // namespace grader
