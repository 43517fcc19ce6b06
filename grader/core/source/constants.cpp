#include "source/constants.hpp"

#include "source/names.hpp"

namespace grader {
namespace {

// The last token of a value that starts at `first`.
std::size_t end_of_value(const Tokens& code, std::size_t first, bool ends_with_line) {
  for (std::size_t at = first;; ++at) {
    if (one_of(code[at].text, {"(", "[", "{"})) at = closing(code, at);
    if (at + 1 == code.size() || one_of(code[at + 1].text, {";", ",", "}", ")"}) ||
        (ends_with_line && code[at + 1].line > code[at].line))
      return at;
  }
}

// Whether the name at `at` is being given its first value.
bool is_declared_at(const Tokens& code, std::size_t at, bool is_in_braces) {
  const std::size_t first = start_of_declaration(code, at);
  const auto count = [&](std::size_t from, std::size_t to, std::initializer_list<std::string_view> words) {
    return std::ranges::count_if(std::span(code).subspan(from, to - from),
                                 [&](const Token& token) { return one_of(token.text, words); });
  };
  const bool is_constant = count(first, at, {"const", "constexpr", "final"}) > 0;
  if (count(first, at, {"("}) != count(first, at, {")"}) || one_of(text_at(code, at - 1), {".", "->", "="}))
    return false;
  if (code[at + 1].text == "=")
    return !is_in_braces || is_constant ||
           count(first - std::min<std::size_t>(first, 3), first, {"enum"}) > 0;
  return is_constant && (code[at - 1].kind == Token::Kind::word || code[at - 1].text == ",") &&
         (code[at + 1].text == "{" ||
          (code[at + 1].text == "(" && code[at + 2].kind != Token::Kind::word && code[at + 2].text != ")"));
}

std::optional<std::size_t> start_of_value(const Tokens& code, std::size_t at, bool is_in_braces) {
  if (code[at].in_directive) {
    const bool has_value =
        at + 1 < code.size() && code[at + 1].line == code[at].line && code[at + 1].offset > code[at].end();
    return text_at(code, at - 1) == "define" && has_value ? std::optional(at + 1) : std::nullopt;
  }
  return at + 2 < code.size() && is_declared_at(code, at, is_in_braces) ? std::optional(at + 2)
                                                                        : std::nullopt;
}

}  // namespace

std::vector<ConstantsValue> constants_by_tokens(const Submission& source, const Strings& names) {
  std::vector<ConstantsValue> values;
  for (const auto& [name, file] : source.files) {
    const Tokens code = code_of(tokenize(file.text, source.language.syntax));
    int depth = 0;
    for (std::size_t at = 0; at < code.size(); ++at) {
      depth += code[at].text == "{" ? 1 : code[at].text == "}" ? -1 : 0;
      const auto first = has(names, code[at].text) ? start_of_value(code, at, depth != 0) : std::nullopt;
      if (!first) continue;
      const std::size_t last =
          end_of_value(code, *first, code[at].in_directive || !source.language.is_linked());
      values.push_back({name, std::string(code[at].text), code[*first].offset, code[last].end()});
    }
  }
  return values;
}

}  // namespace grader
