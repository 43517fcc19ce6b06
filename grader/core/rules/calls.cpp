#include <fmt/format.h>

#include "rules/rule.hpp"
#include "source/names.hpp"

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

// A student who obeys a ban on the library's sort() may write their own. But `in` can keep one of the task's
// functions from calling another, and main() is nobody else's.
bool bans_their_own_too(const Rule& rule, const Code& code, const std::string& name) {
  const auto is_it = [&](const std::string& signature) {
    return name_in_signature(signature) == name_in_signature(name);
  };
  return name == "main" || (!rule.within.empty() && std::ranges::none_of(rule.within, is_it) &&
                            std::ranges::any_of(code.suite.functions, is_it));
}

Finding check_forbidden_calls(const Rule& rule, const Code& code) {
  Finding finding;
  for (const std::string& name : rule.subjects) {
    const auto first_of = [&](Usage::Owner owner) {
      std::vector<Usage> calls = calls_of(code, name);
      if (!bans_their_own_too(rule, code, name))
        std::erase_if(calls, [&](const Usage& call) { return call.owner != owner; });
      return code.first_charged(calls);
    };
    if (const auto call = first_of(Usage::Owner::others))
      return broken(call->place, fmt::format("{} is not allowed {}.", spoken(name, "Calling", "Using"),
                                             where_it_holds(rule)));
    if (const auto call = first_of(Usage::Owner::unknown))
      finding = not_checked(fmt::format("the {}() at {} may be the library's or the program's own", name,
                                        line_words(call->place.line, code.submission.cell_of(call->place))));
  }
  return finding;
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
