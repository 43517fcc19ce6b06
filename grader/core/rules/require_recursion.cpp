#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

// By itself, through others, or in a helper to which it hands the work.
bool recurses(const Code& code, std::size_t function) {
  return std::ranges::any_of(code.reached_from({function}, &Function::calls), [&](std::size_t each) {
    return has(code.reached_from(code.built.facts.functions[each].calls, &Function::calls), each);
  });
}

Finding check_recursion(const Rule& rule, const Code& code) {
  const std::vector<Function>& functions = code.built.facts.functions;
  for (const std::string& name : rule.subjects) {
    std::vector<std::size_t> named = code.functions_called(name);
    if (named.empty())
      return broken(code.top(), fmt::format("This task asks for a recursive function {}.", name));
    // An overload that nothing uses is not the one that does the work.
    const auto is_used = [&](std::size_t index) { return functions[index].is_used; };
    if (std::ranges::any_of(named, is_used)) std::erase_if(named, std::not_fn(is_used));
    if (std::ranges::none_of(named, [&](std::size_t index) { return recurses(code, index); }))
      return broken(functions[named.front()].place,
                    fmt::format("{} must be recursive in this task, and it never calls itself.", name));
  }
  return {};
}

}  // namespace

RuleKind require_recursion_rule() {
  return {.name = "require-recursion",
          .about = "Each of these functions is recursive.",
          .options = {"names"},
          .facts = {Fact::structure},
          .check = check_recursion};
}

}  // namespace grader
