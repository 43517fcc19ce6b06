#pragma once

#include <optional>

#include "model/language.hpp"
#include "text/strings.hpp"

namespace grader {

struct Token {
  enum class Kind { word, number, string, comment, mark, header };

  Kind kind = Kind::mark;
  std::string_view text;  // a view of the source
  std::size_t offset = 0;
  int line = 1;
  bool in_directive = false;
  bool disabled = false;  // under #if 0

  [[nodiscard]] std::size_t end() const { return offset + text.size(); }
};

using Tokens = std::vector<Token>;

// It accepts any bytes.
Tokens tokenize(std::string_view source, const Syntax& syntax = {});
// Without comments and disabled code.
Tokens code_of(const Tokens& tokens);
// Without directives as well.
Tokens statements_of(const Tokens& tokens);

// The text of a token, or nothing past either end.
inline std::string_view text_at(const Tokens& tokens, std::size_t index) {
  return index < tokens.size() ? tokens[index].text : "";
}
// The bracket that closes the one at `open`, or the last token.
std::size_t closing(const Tokens& tokens, std::size_t open);
// The last token of the statement that starts at `first`.
std::size_t statement_end(const Tokens& tokens, std::size_t first);
// The line on which the innermost loop around the lines from `first` to `last` starts.
std::optional<int> enclosing_loop(const Tokens& statements, int first, int last);

std::optional<int> enclosing_indented_loop(std::string_view source, int first, int last);

// The words of a file's import lines, any of which may name a module beside it.
Strings imported_names(const Tokens& code);

// The name between the quotes or angle brackets.
inline std::string header_name(const Token& token) {
  return std::string(token.text.substr(1, token.text.size() - 2));
}

}  // namespace grader
