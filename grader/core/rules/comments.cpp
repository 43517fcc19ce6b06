#include <fmt/format.h>

#include "rules/prose.hpp"
#include "rules/rule.hpp"

namespace grader {
namespace {

Finding check_comments(const Rule& rule, const Code& code) {
  std::size_t count = 0;
  for (const std::string& file : code.built.used) {
    Tokens tokens = code.tokens(file);
    std::erase_if(tokens, [&](const Token& token) { return !code.is_in_scope({file, token.line}); });
    count += count_comments(tokens, code.submission.language.syntax);
  }
  if (count >= rule.least) return {};
  return broken(code.top(), fmt::format("Explain your code with at least {} besides the header; it has {}.",
                                        plural(rule.least, "comment"), count));
}

}  // namespace

RuleKind comments_rule() {
  return {.name = "comments",
          .about = "There are comments beyond the header.",
          .options = {"at-least", "in"},
          .check = check_comments};
}

}  // namespace grader
