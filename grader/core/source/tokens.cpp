#include "source/tokens.hpp"

#include <iterator>
#include <utility>

namespace grader {
namespace {

constexpr std::size_t none = std::string_view::npos;

bool is_word_byte(char c) { return is_alphanumeric(c) || c == '_' || c == '$' || !is_ascii(c); }

class Lexer {
 public:
  Lexer(std::string_view source, const Syntax& syntax) : source_(source), syntax_(syntax) {}

  Tokens run() {
    bool line_is_fresh = true;
    while (at_ < source_.size()) {
      const std::size_t space = rest().starts_with("\\\n") ? 2 : is_space(source_[at_]) ? 1 : 0;
      if (source_[at_] == '\n') {
        end_directive();
        line_is_fresh = true;
      }
      if (space > 0) {
        skip(space);
        continue;
      }
      if (line_is_fresh && source_[at_] == '#' && syntax_.has_directives()) directive_ = tokens_.size();
      const auto [kind, size] = next();
      tokens_.push_back({kind, rest().substr(0, size), at_, line_, directive_ != none, disabled_depth_ > 0});
      line_is_fresh = line_is_fresh && kind == Token::Kind::comment;
      skip(tokens_.back().text.size());
    }
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] std::string_view rest() const { return source_.substr(at_); }

  void skip(std::size_t size) {
    line_ += static_cast<int>(std::ranges::count(rest().substr(0, size), '\n'));
    at_ += size;
  }

  void end_directive() {
    if (directive_ == none) return;
    const std::string_view name = text_at(tokens_, directive_ + 1);
    const bool alone =
        tokens_.size() <= directive_ + 3 || tokens_[directive_ + 3].kind == Token::Kind::comment;
    if (disabled_depth_ == 0) {
      if (name == "if" && alone && one_of(text_at(tokens_, directive_ + 2), {"0", "false"}))
        disabled_depth_ = 1;
    } else if (name.starts_with("if")) {
      ++disabled_depth_;
    } else if (name == "endif" || (disabled_depth_ == 1 && name.starts_with("el"))) {
      --disabled_depth_;
    }
    directive_ = none;
  }

  [[nodiscard]] std::size_t through(std::string_view closer, std::size_t from) const {
    const std::size_t found = rest().find(closer, from);
    return found == none ? none : found + closer.size();
  }

  [[nodiscard]] std::size_t line_comment_size() const {
    std::size_t end = rest().find('\n');
    while (syntax_.has_braces() && end != none && rest()[end - 1] == '\\') end = rest().find('\n', end + 1);
    return end;
  }

  [[nodiscard]] std::size_t string_size() const {
    const std::string_view text = rest();
    if (const std::string triple(3, text[0]);
        text.starts_with(triple) && (!syntax_.has_braces() || text.substr(3).starts_with('\n')))
      return through(triple, 3);
    std::size_t size = 1;
    while (size < text.size() && text[size] != text[0] && text[size] != '\n')
      size += text[size] == '\\' ? 2U : 1U;
    return size < text.size() && text[size] == text[0] ? size + 1 : size;
  }

  [[nodiscard]] std::size_t number_size() const {
    const std::string_view text = rest();
    std::size_t size = 1;
    while (size < text.size() &&
           (is_alphanumeric(text[size]) || text[size] == '.' ||
            (text[size] == '\'' && size + 1 < text.size() && is_digit(text[size + 1])) ||
            (has(std::string_view("+-"), text[size]) && has(std::string_view("eE"), text[size - 1])))) {
      ++size;
    }
    return size;
  }

  [[nodiscard]] std::pair<Token::Kind, std::size_t> next() const {
    using enum Token::Kind;
    const std::string_view text = rest();
    if (!syntax_.line_comment.empty() && text.starts_with(syntax_.line_comment))
      return {comment, line_comment_size()};
    if (text.starts_with("/*") && syntax_.has_block_comments()) return {comment, through("*/", 2)};
    if (directive_ != none && tokens_.size() == directive_ + 2 && tokens_.back().text == "include" &&
        (text[0] == '<' || text[0] == '"')) {
      const std::size_t end = text.find_first_of(text[0] == '<' ? ">\n" : "\"\n", 1);
      if (end != none && text[end] != '\n') return {header, end + 1};
    }
    if (text[0] == '"' || text[0] == '\'') return {string, string_size()};
    if (is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1])))
      return {number, number_size()};
    if (is_word_byte(text[0])) {
      const auto size = static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_byte) - text.begin());
      const std::size_t open = text.substr(0, size + 18).find('(');
      if (syntax_.has_braces() && one_of(text.substr(0, size), {"R", "LR", "uR", "UR", "u8R"}) &&
          text.substr(size).starts_with('"') && open != none) {
        return {string, through(")" + std::string(text.substr(size + 1, open - size - 1)) + "\"", open)};
      }
      return {word, size};
    }
    const bool pair = one_of(text.substr(0, 2), {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--",
                                                 "+=", "-=", "*=", "/=", "%=", "::", "->"});
    return {mark, pair ? 2 : 1};
  }

  std::string_view source_;
  const Syntax& syntax_;
  std::size_t at_ = 0;
  int line_ = 1;
  std::size_t directive_ = none;
  int disabled_depth_ = 0;
  Tokens tokens_;
};

std::size_t statement_end_within(const Tokens& tokens, std::size_t first, int depth) {
  constexpr int deepest = 200;
  if (first >= tokens.size() || depth > deepest) return tokens.size() - 1;
  const std::string_view word = tokens[first].text;
  if (word == "{") return closing(tokens, first);
  if (one_of(word, {"if", "for", "while", "switch"})) {
    const std::size_t end = statement_end_within(tokens, closing(tokens, first + 1) + 1, depth + 1);
    return word == "if" && text_at(tokens, end + 1) == "else"
               ? statement_end_within(tokens, end + 2, depth + 1)
               : end;
  }
  std::size_t at = word == "do" ? statement_end_within(tokens, first + 1, depth + 1) + 1 : first;
  for (; at < tokens.size() && tokens[at].text != ";"; ++at) {
    if (one_of(tokens[at].text, {"(", "{"})) at = closing(tokens, at);
  }
  return std::min(at, tokens.size() - 1);
}

}  // namespace

Tokens tokenize(std::string_view source, const Syntax& syntax) { return Lexer(source, syntax).run(); }

Tokens code_of(const Tokens& tokens) {
  Tokens code;
  std::ranges::copy_if(tokens, std::back_inserter(code), [](const Token& token) {
    return token.kind != Token::Kind::comment && !token.disabled;
  });
  return code;
}

Tokens statements_of(const Tokens& tokens) {
  Tokens code = code_of(tokens);
  std::erase_if(code, [](const Token& token) { return token.in_directive; });
  return code;
}

Strings imported_names(const Tokens& code) {
  Strings names;
  int import_line = 0;
  for (const Token& token : code) {
    if (token.line == import_line && token.kind == Token::Kind::word) names.emplace_back(token.text);
    if (one_of(token.text, {"import", "from"})) import_line = token.line;
  }
  return names;
}

std::size_t closing(const Tokens& tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (one_of(tokens[at].text, {"(", "[", "{"})) ++depth;
    if (one_of(tokens[at].text, {")", "]", "}"})) --depth;
    if (depth <= 0) return at;
  }
  return tokens.size() - 1;
}

std::size_t statement_end(const Tokens& tokens, std::size_t first) {
  return statement_end_within(tokens, first, 0);
}

std::optional<int> enclosing_loop(const Tokens& statements, int first, int last) {
  std::optional<int> innermost;
  std::vector<std::size_t> tails_of_do_loops;
  for (std::size_t at = 0; at < statements.size() && statements[at].line <= first; ++at) {
    if (!one_of(statements[at].text, {"for", "while", "do"}) || has(tails_of_do_loops, at)) continue;
    if (statements[at].text == "do") tails_of_do_loops.push_back(statement_end(statements, at + 1) + 1);
    if (statements[statement_end(statements, at)].line >= last) innermost = statements[at].line;
  }
  return innermost;
}

std::optional<int> enclosing_indented_loop(std::string_view source, int first, int last) {
  const auto lines = split(source, '\n');
  std::size_t least = SIZE_MAX;
  for (int number = std::min(last, static_cast<int>(lines.size())); number > 0; --number) {
    const std::string_view line = lines[static_cast<std::size_t>(number - 1)];
    const std::size_t indent = line.find_first_not_of(" \t");
    if (indent >= least || line[indent] == '#') continue;
    least = indent;
    const std::string_view word = line.substr(indent, line.find_first_of(" (", indent) - indent);
    if (number <= first && one_of(word, {"while", "for"})) return number;
  }
  return std::nullopt;
}

}  // namespace grader
