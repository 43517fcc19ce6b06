#pragma once

#include <string_view>

namespace grader {

// Lists a value's members, for comparing, digesting and saving it. Leaving one out does not compile.
// Saved files hold these names, the members' defaults, and the numbers of enumerators and of a variant's
// alternatives. So add to those freely, at the end, and change none.
// Tuples in place of `visit` would take the compiler a second in each file.
#define FIELDS(Type, ...)                                       \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  template <typename Visit>                                     \
  void with_fields(const Visit& visit) {                        \
    visit(__VA_ARGS__);                                         \
  }                                                             \
  template <typename Visit>                                     \
  void with_fields(const Visit& visit) const {                  \
    visit(__VA_ARGS__);                                         \
  }                                                             \
  static void has_no_other_field(const Type& whole_value) {     \
    [[maybe_unused]] const auto& [__VA_ARGS__] = whole_value;   \
  }                                                             \
  bool operator==(const Type&) const = default

}  // namespace grader
