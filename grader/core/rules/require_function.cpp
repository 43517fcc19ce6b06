#include <fmt/format.h>

#include "rules/rule.hpp"
#include "source/outline.hpp"

namespace grader {
namespace {

Finding check_signatures(const Rule& rule, const Code& code) {
  for (const std::string& signature : rule.subjects) {
    if (has(code.built.facts.signatures, signature)) continue;
    for (const Definition& each : outline_of(code.submission)) {
      if (each.is_function_with_body() && lower(each.name) == lower(name_in_signature(signature)))
        return broken(each.place,
                      fmt::format("This task asks for `{}`, and this is `{}`.", signature, each.head));
    }
    return broken(code.top(), fmt::format("This task asks for a function `{}`.", signature));
  }
  return {};
}

}  // namespace

RuleKind require_function_rule() {
  return {.name = "require-function",
          .about = "There is a function with each of these signatures.",
          .options = {"signatures"},
          .facts = {Fact::structure},
          .check = check_signatures};
}

}  // namespace grader
