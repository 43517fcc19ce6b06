#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

std::vector<Usage> calls_of(const Code& code, const std::string& written) {
  const std::string wanted = replace_all(written, ".", "::");
  std::vector<Usage> calls = code.built.facts.calls;
  std::erase_if(calls, [&](const Usage& call) {
    return call.name != wanted && !call.name.ends_with("::" + wanted) && "std::" + call.name != wanted;
  });
  return calls;
}

std::string spoken(const std::string& name, std::string_view for_a_call, std::string_view for_a_stream) {
  const bool is_stream = one_of(replace_all(name, "std::", ""), {"cout", "cin", "cerr", "clog"});
  return fmt::format("{} {}{}", is_stream ? for_a_stream : for_a_call, name, is_stream ? "" : "()");
}

Finding check_forbidden_calls(const Rule& rule, const Code& code) {
  for (const std::string& name : rule.subjects) {
    if (const auto call = code.first_charged(calls_of(code, name)))
      return broken(call->place, fmt::format("{} is not allowed {}.", spoken(name, "Calling", "Using"),
                                             where_it_holds(rule)));
  }
  return {};
}

Finding check_required_calls(const Rule& rule, const Code& code) {
  for (const std::string& name : rule.subjects) {
    if (std::ranges::any_of(calls_of(code, name),
                            [&](const Usage& call) { return code.is_in_scope(call.place); }))
      continue;
    return broken(code.top(), fmt::format("This task asks you to {}{}.", spoken(name, "call", "use"),
                                          rule.within.empty() ? "" : " " + where_it_holds(rule)));
  }
  return {};
}

}  // namespace

RuleKind forbid_call_rule() {
  return {.name = "forbid-call",
          .about = "The student's own lines call none of these functions.",
          .options = {"names", "in"},
          .facts = {Fact::calls},
          .check = check_forbidden_calls};
}

RuleKind require_call_rule() {
  return {.name = "require-call",
          .about = "The student's own lines call each of these functions.",
          .options = {"names", "in"},
          .facts = {Fact::calls},
          .check = check_required_calls};
}

}  // namespace grader
