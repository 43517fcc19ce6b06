#include <fmt/format.h>

#include "rules/rule.hpp"
#include "source/names.hpp"

namespace grader {
namespace {

Finding check_signatures(const Rule& rule, const Code& code) {
  for (const std::string& signature : rule.subjects) {
    if (has(code.built.facts.signatures, signature)) continue;
    for (const std::string& file : code.built.used) {
      const Tokens tokens = code_of(code.tokens(file));
      for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (lower(tokens[at].text) != lower(name_in_signature(signature))) continue;
        const bool is_def = text_at(tokens, at - 1) == "def";
        if (!is_def && !(code.submission.language.syntax.has_braces() && body_after(tokens, at))) continue;
        const std::size_t first = is_def ? at : start_of_declaration(tokens, at);
        return broken(
            {file, tokens[at].line},
            fmt::format("This task asks for `{}`, and this is `{}`.", signature,
                        spelt(std::span(tokens).subspan(first, closing(tokens, at + 1) + 1 - first))));
      }
    }
    return broken(code.top(), fmt::format("This task asks for a function `{}`.", signature));
  }
  return {};
}

}  // namespace

RuleKind require_function_rule() {
  return {.name = "require-function",
          .about = "There is a function with each of these signatures.",
          .options = {"signatures"},
          .facts = {Fact::structure},
          .check = check_signatures};
}

}  // namespace grader
