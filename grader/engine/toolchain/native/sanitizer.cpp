#include "toolchain/native/sanitizer.hpp"

#include <re2/re2.h>

#include <array>

namespace grader {

std::string sanitizers_part(const std::string& all_errors) {
  // What the program itself wrote may have the same words.
  static const RE2 start(
      R"((?m)^(.*(?::\d+:\d+: runtime error: |ERROR: AddressSanitizer|/c\+\+/.*Assertion ')(?s:.*)))",
      RE2::Latin1);
  std::string errors;
  RE2::PartialMatch(all_errors, start, &errors);
  return errors;
}

std::optional<Misuse> misuse_in(const std::string& all_errors, const Build& build) {
  const std::string errors = sanitizers_part(all_errors);
  using enum Misuse::Kind;
  static constexpr auto signs =
      std::to_array<std::pair<std::string_view, Misuse::Kind>>({{"division by zero", division_by_zero},
                                                                {"out of bounds for type", bad_index},
                                                                {"null pointer", null_pointer},
                                                                {"signed integer overflow", overflow},
                                                                {"without returning a value", no_return},
                                                                {"not a valid value for type", unset_value},
                                                                {"insufficient space", past_the_end},
                                                                {"shift exponent", long_shift},
                                                                {"runtime error: ", other},
                                                                {"memory-leak", leak},
                                                                {"still-reachable", still_reachable},
                                                                {"buffer-overflow", past_the_end},
                                                                {"buffer-underflow", before_the_start},
                                                                {"heap-use-after-free", after_free},
                                                                {"stack-use-after", after_scope},
                                                                {"double-free", double_free},
                                                                {"attempting free", bad_free},
                                                                {"alloc-dealloc-mismatch", wrong_free},
                                                                {"stack-overflow", stack_overflow},
                                                                {"size()' failed", container_index},
                                                                {"empty()' failed", empty_container},
                                                                {"SEGV on unknown address", wild_pointer},
                                                                {"ERROR: AddressSanitizer", other}});
  const auto sign =
      std::ranges::find_if(signs, [&](const auto& each) { return contains(errors, each.first); });
  // The sanitizer also reports a plain abort(), which is no misuse.
  if (sign == signs.end() || (std::next(sign) == signs.end() && contains(errors, "AddressSanitizer: ABRT")))
    return std::nullopt;
  Misuse misuse{sign->second};
  if (contains(errors, "still-reachable from getline")) misuse.detail = "getline()";
  static const RE2 undefined(R"((?m)^(.+):(\d+):\d+: runtime error: (.*)$)", RE2::Latin1);
  std::string file;
  std::string detail;
  if (int line = 0; RE2::PartialMatch(errors, undefined, &file, &line, &detail)) {
    misuse.place = build.place_of(file, line);
    if (!contains(detail, "0x") && misuse.kind != division_by_zero) misuse.detail = detail;
  }
  return misuse;
}

}  // namespace grader
