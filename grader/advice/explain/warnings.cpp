#include "explain/warnings.hpp"

#include <array>

namespace grader {

std::optional<Hazard> hazard_in(const Diagnostic& warning) {
  using enum Hazard;
  static constexpr auto signs = std::to_array<std::pair<std::string_view, Hazard>>({
      {"uninitialized", unset_variable},
      {"control reaches end", no_return},
      {"no return statement", no_return},
      {"does not return a value", no_return},
      {"assignment used as truth", assignment_as_test},
      {"assignment as a condition", assignment_as_test},
      {"mathematical meaning", chained_comparison},
      {"comparison with string literal", text_comparison},
      {"-Wbool-compare", fixed_test},
      {"-Wtautological", fixed_test},
      {"-Waddress", fixed_test},
      {"-Wformat=", wrong_format},
      {"-Wformat-extra-args", wrong_format},
      {"[empty]", empty_body},
      {"-Wempty-body", empty_body},
      {"-Wmisleading-indentation", misleading_indentation},
      {"-Wunused-value", no_effect},
      {"-Wunused-comparison", no_effect},
      {"division by zero", division_by_zero},
      {"-Warray-bounds", bad_index},
      {"-Wparentheses", precedence},
      {"-Wdangling-else", dangling_else},
      {"[fallthrough]", falls_through},
      {"-Wunused-but-set", never_used},
  });
  const std::string said = warning.option + " " + warning.text;
  const auto sign = std::ranges::find_if(signs, [&](const auto& each) { return contains(said, each.first); });
  return sign == signs.end() ? std::nullopt : std::optional(sign->second);
}

}  // namespace grader
