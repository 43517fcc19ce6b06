#pragma once

#include <string_view>
#include <tuple>

namespace grader {

// Lists a value's members, for comparing, digesting and saving it. Leaving one out does not compile.
// Saved files hold these names, the members' defaults, and the numbers of enumerators and of a variant's
// alternatives. So add to those freely, at the end, and change none.
#define FIELDS(Type, ...)                                             \
  static constexpr std::string_view field_names = #__VA_ARGS__;       \
  [[nodiscard]] auto fields() { return std::tie(__VA_ARGS__); }       \
  [[nodiscard]] auto fields() const { return std::tie(__VA_ARGS__); } \
  static void has_no_other_field(const Type& whole_value) {           \
    [[maybe_unused]] const auto& [__VA_ARGS__] = whole_value;         \
  }                                                                   \
  bool operator==(const Type&) const = default

}  // namespace grader
