#include "rules/prose.hpp"

#include <re2/re2.h>

#include "rules/author_details.hpp"

namespace grader {
namespace {

bool is_prose(const Token& token) { return token.kind == Token::Kind::comment; }

// A string that is a whole statement does nothing, so it is a comment.
Tokens with_docstrings(Tokens tokens) {
  int depth = 0;
  const Token* last = nullptr;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    Token& token = tokens[at];
    if (is_prose(token)) continue;
    depth += one_of(token.text, {"(", "[", "{"}) ? 1 : one_of(token.text, {")", "]", "}"}) ? -1 : 0;
    const auto last_line_of = [](const Token& each) {
      return each.line + std::ranges::count(each.text, '\n');
    };
    const bool starts = last == nullptr || last->text == ":" ||
                        (last_line_of(*last) < token.line &&
                         (last->kind != Token::Kind::mark || one_of(last->text, {")", "]", "}"})));
    const bool ends =
        at + 1 == tokens.size() || is_prose(tokens[at + 1]) || tokens[at + 1].line > last_line_of(token);
    if (token.kind == Token::Kind::string && !token.in_directive && depth == 0 && starts && ends)
      token.kind = Token::Kind::comment;
    last = &token;
  }
  return tokens;
}

// In code, few names stand side by side with no keyword or mark between them.
std::size_t most_words_in_a_row(std::string_view text, const Syntax& syntax) {
  static const Strings with_braces = words_of(
      "auto bool boolean case char class const double else enum final float int long namespace new private "
      "public "
      "return short static struct throws typedef unsigned using void");
  static const Strings without =
      words_of("and as class def elif else except for from if import in is not or return while with");
  const Strings& keywords = syntax.has_braces() ? with_braces : without;
  std::size_t most = 0;
  std::size_t run = 0;
  for (const Token& token : tokenize(text)) {
    run = token.kind == Token::Kind::word && !has(keywords, token.text) ? run + 1 : 0;
    most = std::max(most, run);
  }
  return most;
}

bool is_disabled_code(std::string_view comment, const Syntax& syntax) {
  constexpr std::size_t words_of_a_bare_statement = 3;
  const std::string text(comment.substr(std::min(comment.find_first_not_of("/*# "), comment.size())));
  static const RE2 with_braces(
      R"([{}]$|^(?:(?:if|for|while|switch) ?\(.*\)|else|(?:std::)?c(?:out ?<<|in ?>>).*|include ?[<"].*)$)",
      RE2::Latin1);
  static const RE2 one_a_line(
      R"((?:if|elif|else|while|for|def|class|try|except|with)\b.*:|[\w.]+\(.*\)|[\w.\[\], ]+[-+*/]?=.+|(?:return|import|from) .+)",
      RE2::Latin1);
  const std::size_t in_a_row = most_words_in_a_row(text, syntax);
  if (!syntax.has_braces()) return in_a_row < 2 && RE2::FullMatch(text, one_a_line);
  if (in_a_row > 2) return false;
  return RE2::PartialMatch(text, with_braces) ||
         (text.ends_with(';') &&
          (text.find_first_of("=(<>[") != std::string::npos || text.starts_with("int ") ||
           (words_of(text).size() <= words_of_a_bare_statement && std::ranges::all_of(text, is_ascii))));
}

bool says_something(const Token& token, const Syntax& syntax) {
  std::string_view text = trim(token.text);
  if (text.ends_with("*/")) text = trim(text.substr(0, text.size() - 2));
  return is_prose(token) && !token.disabled && !is_disabled_code(text, syntax) &&
         std::ranges::count_if(text, [](char c) { return is_letter(c) || !is_ascii(c); }) >= 3;
}

// Includes and imports may come first, as Visual Studio's stdafx.h must.
std::string leading_prose(const Tokens& tokens) {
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

}  // namespace

std::string comments_at_top(const Tokens& tokens) { return leading_prose(with_docstrings(tokens)); }

std::size_t count_comments(const Tokens& written, const Syntax& syntax) {
  const Tokens tokens = with_docstrings(written);
  // The header ends with the block of comments that has the e-mail address, or else where the code starts.
  const std::string top = leading_prose(tokens);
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
  return static_cast<std::size_t>(
      std::count_if(start, tips, [&](const Token& token) { return says_something(token, syntax); }));
}

}  // namespace grader
