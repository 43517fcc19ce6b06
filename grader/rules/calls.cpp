#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

std::optional<Usage> first_call(const Code& code, const std::string& wanted) {
  std::vector<Usage> calls = code.built.facts.calls;
  std::erase_if(calls, [&](const Usage& call) {
    return call.name != wanted && !call.name.ends_with("::" + wanted) && "std::" + call.name != wanted;
  });
  return earliest(calls);
}

Finding check_forbidden_calls(const Rule& rule, const Code& code) {
  for (const std::string& name : rule.subjects) {
    if (const auto call = first_call(code, name))
      return broken(call->place, fmt::format("Calling {}() is not allowed in this task.", name));
  }
  return {};
}

Finding check_required_calls(const Rule& rule, const Code& code) {
  for (const std::string& name : rule.subjects) {
    if (!first_call(code, name))
      return broken(code.top(), fmt::format("This task asks you to call {}().", name));
  }
  return {};
}

}  // namespace

RuleKind forbid_call_rule() {
  return {.name = "forbid-call",
          .about = "The student's own lines call none of these functions.",
          .options = {"names"},
          .facts = {Fact::calls},
          .check = check_forbidden_calls};
}

RuleKind require_call_rule() {
  return {.name = "require-call",
          .about = "The student's own lines call each of these functions.",
          .options = {"names"},
          .facts = {Fact::calls},
          .check = check_required_calls};
}

}  // namespace grader
