#include "rules/prose.hpp"

#include <re2/re2.h>

#include "rules/author_details.hpp"

namespace grader {
namespace {

bool is_prose(const Token& token) {
  const bool docstring = token.kind == Token::Kind::string &&
                         (token.text.starts_with(R"(""")") || token.text.starts_with("'''"));
  return token.kind == Token::Kind::comment || docstring;
}

// Prose may end in a semicolon too, but has more words and none of the marks of a statement.
bool is_disabled_code(std::string_view text) {
  constexpr std::size_t words_of_a_bare_statement = 3;
  text.remove_prefix(std::min(text.find_first_not_of("/*# "), text.size()));
  static const RE2 statement(
      R"([{}]$|^(?:(?:if|for|while|switch) ?\(.*\)|else|(?:std::)?c(?:out ?<<|in ?>>).*|include ?[<"].*)$)",
      RE2::Latin1);
  if (RE2::PartialMatch(std::string(text), statement)) return true;
  return text.ends_with(';') &&
         (text.find_first_of("=(<>[") != std::string_view::npos || text.starts_with("int ") ||
          (words_of(text).size() <= words_of_a_bare_statement && std::ranges::all_of(text, is_ascii)));
}

bool says_something(const Token& token) {
  std::string_view text = trim(token.text);
  if (text.ends_with("*/")) text = trim(text.substr(0, text.size() - 2));
  return is_prose(token) && !token.disabled && !is_disabled_code(text) &&
         std::ranges::count_if(text, [](char c) { return is_letter(c) || !is_ascii(c); }) >= 3;
}

}  // namespace

// Includes and imports may come first, as Visual Studio's stdafx.h must.
std::string comments_at_top(const Tokens& tokens) {
  std::string text;
  constexpr std::size_t longest_header = 1U << 15U;
  int preamble_line = 0;
  for (const Token& token : tokens) {
    if (one_of(token.text, {"using", "import", "from", "package"})) preamble_line = token.line;
    if (text.size() > longest_header) break;
    if (is_prose(token)) {
      text.append(token.text) += '\n';
    } else if (!token.in_directive && token.line != preamble_line) {
      break;
    }
  }
  return text;
}

std::size_t count_comments(const Tokens& tokens) {
  // The header ends with the block of comments that has the e-mail address, or else where the code starts.
  const std::string top = comments_at_top(tokens);
  auto start = std::ranges::find_if(tokens, [&](const Token& token) {
    return is_prose(token) && has_email_address(token.text) && contains(top, token.text);
  });
  if (start == tokens.end()) {
    start = std::ranges::find_if_not(tokens, is_prose);
  } else {
    start = std::adjacent_find(start, tokens.end(), [](const Token& token, const Token& next) {
      return !is_prose(next) || next.line > token.line + std::ranges::count(token.text, '\n') + 1;
    });
    if (start != tokens.end()) ++start;
  }
  // Visual Studio ends a new file with tips of its own, which start with this key in every language.
  const auto after_code =
      std::find_if_not(tokens.rbegin(), std::make_reverse_iterator(start), is_prose).base();
  const auto tips =
      std::find_if(after_code, tokens.end(), [](const Token& token) { return contains(token.text, "F5"); });
  return static_cast<std::size_t>(std::count_if(start, tips, says_something));
}

}  // namespace grader
