#include "rules/rule.hpp"

namespace grader {

std::optional<Place> Code::find_token(const std::function<bool(const Token&)>& wanted) const {
  for (const std::string& file : built.used) {
    for (const Token& token : tokens(file)) {
      if (!token.disabled && wanted(token)) return Place{file, token.line};
    }
  }
  return std::nullopt;
}

std::optional<Usage> earliest(const std::vector<Usage>& usages) {
  if (usages.empty()) return std::nullopt;
  return *std::ranges::min_element(usages, {}, &Usage::place);
}

}  // namespace grader
