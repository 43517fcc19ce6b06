#include <fmt/format.h>

#include "rules/rule.hpp"

namespace grader {
namespace {

// A global is in no function, so `in` goes by where it is used.
std::optional<Usage> first_use_of_a_global(const Code& code) {
  std::vector<Usage> uses;
  for (const Usage& global : code.built.facts.globals) {
    const auto place = code.is_from_starter(global.place)
                           ? std::nullopt
                           : code.find_token([&](const Token& token) { return token.text == global.name; });
    if (place) uses.push_back({*place, global.name});
  }
  return code.first_charged(uses);
}

Finding check_globals(const Rule& rule, const Code& code) {
  const auto first =
      rule.within.empty() ? code.first_charged(code.built.facts.globals) : first_use_of_a_global(code);
  if (!first) return {};
  return broken(
      first->place,
      fmt::format("`{}` is a global variable; declare it inside a function and pass it on.", first->name));
}

}  // namespace

RuleKind no_globals_rule() {
  return {.name = "no-globals",
          .about = "No global variable that is not constant.",
          .options = {"in"},
          .facts = {Fact::declarations},
          .check = check_globals};
}

}  // namespace grader
