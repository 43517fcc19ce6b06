// What is behind a message that the compiler cannot read the source.

#include "explain/brackets.hpp"
#include "explain/build_errors.hpp"
#include "sketch/syntax_tree.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

class SyntaxReader {
 public:
  SyntaxReader(const Diagnostic& error, int line, std::string_view text, const Language& language)
      : said_(error.text),
        line_(line),
        text_(text),
        syntax_(language.syntax),
        is_java_(language.dialect == Dialect::java),
        all_(tokenize(text, syntax_)),
        code_(statements_of(all_)),
        row_(row(line)) {}

  [[nodiscard]] std::optional<Blunder> read() const {
    static const RE2 unreadable(
        "expected|stray|illegal|not a statement|reached end|terminating|unclosed|unterminated|not allowed "
        "here|without|character|"
        "SyntaxError|string literal operator|qualified-id|invalid method declaration|orphaned|old-style|old "
        "style|two or more data types|"
        "does not name a type|unknown type name|conflicting types|initializer element|multiple types|new "
        "types may not",
        RE2::Latin1);
    if (auto blunder = bad_characters()) return blunder;
    const auto bracket = syntax_.has_braces() ? unpaired_bracket(code_) : std::nullopt;
    if (!RE2::PartialMatch(said_, unreadable))
      return bracket && bracket->place.line == line_ ? bracket : std::nullopt;
    if (auto blunder = bad_quotes()) return blunder;
    if (auto blunder = borrowed_word()) return blunder;
    return syntax_.has_braces() ? among_braces() : among_indents();
  }

 private:
  using Kind = Blunder::Kind;

  static Blunder at(int line, Kind kind, std::string_view subject = "", std::string_view meant = "") {
    return {kind, {"", line}, std::string(subject), std::string(meant)};
  }

  [[nodiscard]] std::string_view word(std::size_t index) const { return text_at(code_, index); }
  [[nodiscard]] Span row(int line) const {
    const auto first_from = [&](int from) {
      return static_cast<std::size_t>(std::ranges::lower_bound(code_, from, {}, &Token::line) -
                                      code_.begin());
    };
    return {first_from(line), first_from(line + 1)};
  }
  [[nodiscard]] Span row_before() const {
    return row_.first == 0 ? Span{} : row(code_.at(row_.first - 1).line);
  }

  [[nodiscard]] std::optional<Blunder> bad_characters() const {
    for (const Token& token : all_) {
      if (token.line != line_ || token.kind != Token::Kind::word) continue;
      for (const char* quote : {"“", "”", "‘", "’", "„", "″"}) {
        if (contains(token.text, quote)) return at(line_, Kind::curly_quote, quote);
      }
      const bool is_refused = contains(said_, "character") || contains(said_, "stray");
      if (is_refused && !std::ranges::all_of(token.text, is_ascii))
        return at(line_, Kind::odd_character, token.text);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Blunder> bad_quotes() const {
    for (const Token& token : all_) {
      const std::string_view text = token.text;
      if (token.line > line_) break;
      if (contains(said_, "triple-quoted")) break;
      if (text.starts_with("/*") && !text.ends_with("*/")) return at(token.line, Kind::unclosed_comment);
      if (token.kind != Token::Kind::string || token.in_directive || token.disabled ||
          (text.size() > 1 && text.back() == text.front()))
        continue;
      const bool ends_curly = contains(text, "”") || contains(text, "’");
      return at(token.line, ends_curly ? Kind::curly_quote : Kind::unclosed_text,
                ends_curly ? "”" : text.substr(0, 1));
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Blunder> borrowed_word() const {
    using Pairs = std::vector<std::pair<std::string_view, std::string_view>>;
    static const Pairs with_braces{
        {"elif", "else if"}, {"elseif", "else if"}, {"If", "if"}, {"Else", "else"}, {"While", "while"},
        {"For", "for"},      {"Return", "return"},  {"=<", "<="}, {"=>", ">="},     {"<>", "!="}};
    static const Pairs without{{"&&", "and"},    {"||", "or"},       {"!", "not"},   {"++", "+= 1"},
                               {"--", "-= 1"},   {"elseif", "elif"}, {"If", "if"},   {"Else", "else"},
                               {"Elif", "elif"}, {"While", "while"}, {"For", "for"}, {"Def", "def"},
                               {"=<", "<="},     {"=>", ">="},       {"<>", "!="}};
    for (std::size_t i = row_.first; i < row_.end; ++i) {
      const bool touches_next =
          i + 1 < row_.end && code_.at(i).end() == code_.at(i + 1).offset && word(i + 2) != "(";
      for (const auto& [written, meant] : syntax_.has_braces() ? with_braces : without) {
        if (word(i) == written || (touches_next && std::string(word(i)).append(word(i + 1)) == written))
          return at(line_, Kind::other_languages_word, written, meant);
      }
      if (!syntax_.has_braces() && word(i) == "else" && word(i + 1) == "if")
        return at(line_, Kind::other_languages_word, "else if", "elif");
      const bool is_refused = contains(said_, "'" + std::string(word(i)) + "'") || is_java_;
      if (syntax_.has_braces() && is_refused && one_of(word(i), {"and", "or"}))
        return at(line_, Kind::other_languages_word, word(i), word(i) == "and" ? "&&" : "||");
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Blunder> among_indents() const {
    if (word(row_.first) == "else" && word(row_.first + 1) != ":" && row_.size() > 1)
      return at(line_, Kind::else_with_test, "", "elif");
    for (std::size_t i = row_.first; contains(said_, "'except' or 'finally'") && i-- > 0;) {
      if (word(i) == "try") return at(code_.at(i).line, Kind::as_said);
    }
    return contains(said_, "invalid syntax") && !contains(said_, "Maybe") ? missing_operator() : std::nullopt;
  }

  [[nodiscard]] std::optional<Blunder> among_braces() const {
    if (code_.empty() || (row_.empty() && contains(said_, "#"))) return std::nullopt;
    if (word(row_.first + 1) == "<" && word(row_.end - 1) == ">" && row_.size() <= 8 &&
        line_ <= code_.front().line)
      return at(line_, Kind::bad_directive);
    const auto is_early = [&](const std::optional<Blunder>& blunder) {
      return blunder && blunder->place.line <= line_;
    };
    if (auto blunder = unpaired_bracket(code_); is_early(blunder)) return blunder;
    if (auto blunder = bad_macro()) return blunder;
    if (auto blunder = bad_heading()) return blunder;
    // Text that stands outside every function is the sign of a brace too many, and a misspelt type of none.
    if (auto blunder = unpaired_brace(code_, text_);
        is_early(blunder) &&
        !(lacks_semicolon(row_) && contains(said_, "';'") && blunder->kind != Kind::unopened_brace))
      return blunder;
    if (auto blunder = stray_else()) return blunder;
    const bool breaks_off =
        contains(said_, "at end of input") ||
        (word(row_.first) == "}" && one_of(word(row_.first - 1), {"for", "if", "else", "while"}));
    if (breaks_off && !code_.empty())
      return at(code_.at(word(row_.first) == "}" && row_.first > 0 ? row_.first - 1 : code_.size() - 1).line,
                Kind::unfinished);
    if (auto blunder = missing_semicolon()) return blunder;
    if (auto blunder = missing_operator()) return blunder;
    const bool stops_short = word(row_.first) == "}" && row_.first > 0 && contains(said_, "before '}'") &&
                             !one_of(word(row_.first - 1), {";", "}", "{"});
    if (stops_short || (row_.empty() && row_.first > 0))
      return at(code_.at(row_.first - 1).line, Kind::unfinished);
    return std::nullopt;
  }

  // The compiler names either the line that defines it or the one that uses it.
  [[nodiscard]] std::optional<Blunder> bad_macro() const {
    const Tokens code = code_of(all_);
    for (std::size_t i = 1; i + 3 < code.size(); ++i) {
      if (code[i].text != "define" || !code[i].in_directive ||
          (code[i + 2].text != "=" && (code[i + 3].text != ";" || code[i + 3].line != code[i].line)))
        continue;
      const auto use = std::ranges::find_if(code_, [&](const Token& each) {
        return each.text == code[i + 1].text && (each.line == line_ || code[i].line == line_);
      });
      if (use != code_.end())
        return Blunder{
            Kind::semicolon_after_define, {"", code[i].line}, std::string(use->text), "", use->line};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Blunder> bad_heading() const {
    for (std::size_t i = row_.first; i < row_.end; ++i) {
      const std::size_t close = word(i + 1) == "(" ? closing(code_, i + 1) : i;
      const auto count = [&](std::string_view mark) {
        return std::count_if(&code_[i], &code_[close], [&](const Token& each) { return each.text == mark; });
      };
      if (word(i) == "for" && close > i && count(";") != 2 && count(":") == 0)
        return at(line_, Kind::clauses_of_for);
      if (word(i) == "else" && close > i && word(close + 1) != ";")
        return at(line_, Kind::else_with_test, "", "else if");
    }
    // int twice(int x); {
    const std::size_t brace = word(row_.first) == "{" ? row_.first : row_.end - 1;
    const bool is_outside =
        contains(said_, "before '{'") && (contains(said_, "unqualified-id") || contains(said_, "identifier"));
    if (is_outside && word(brace - 1) == ";" && word(brace - 2) == ")")
      return at(code_.at(brace - 1).line, Kind::semicolon_after_head);
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Blunder> stray_else() const {
    if (!contains(said_, "'else'")) return std::nullopt;
    std::size_t other = row_.first;
    while (other < row_.end && word(other) != "else") ++other;
    int depth = 0;
    for (std::size_t i = other; other < row_.end && depth >= 0 && i-- > 0;) {
      depth += word(i) == "}" ? 1 : word(i) == "{" ? -1 : 0;
      if (depth != 0 || word(i) != "if") continue;
      const std::size_t body = closing(code_, i + 1) + 1;
      if (word(body) == ";") return at(code_.at(body).line, Kind::semicolon_after_test);
      if (word(body) == "{" && word(closing(code_, body) + 1) == ";")
        return at(code_.at(closing(code_, body)).line, Kind::semicolon_after_test);
      if (word(body) == "{" || lacks_semicolon(row_before())) break;
      return Blunder{Kind::else_needs_braces, {"", code_.at(i).line}, "", "", line_};
    }
    return std::nullopt;
  }

  [[nodiscard]] bool lacks_semicolon(Span line) const {
    if (line.empty()) return false;
    const Token& last = code_.at(line.end - 1);
    const std::size_t keyword =
        line.first + (word(line.first) == "}" ? 1 : 0) + (word(line.first + 1) == "if" ? 1 : 0);
    const bool closes_a_do = word(line.first) == "}" && word(keyword) == "while";
    const bool is_a_heading = one_of(word(keyword), {"if", "for", "while", "switch"}) &&
                              closing(code_, keyword + 1) == line.end - 1 && !closes_a_do;
    const bool may_end = last.kind != Token::Kind::mark || one_of(last.text, {")", "]", "++", "--"});
    const bool goes_on = line.end < code_.size() && code_.at(line.end).kind == Token::Kind::mark &&
                         !one_of(word(line.end), {"}", "++", "--", "*"});
    return may_end && !is_a_heading && !goes_on && !one_of(last.text, {"else", "do", "try"});
  }

  [[nodiscard]] std::optional<Blunder> missing_semicolon() const {
    const Span before = row_before();
    if (word(row_.end - 1) == ":" && contains(said_, "';'") && !row_.empty() &&
        !one_of(word(row_.first), {"case", "default"}))
      return at(line_, Kind::colon_for_semicolon);
    if (contains(said_, "';' after")) return at(line_, Kind::missing_semicolon);
    const bool names_its_start = contains(said_, "before '" + std::string(word(row_.first)) + "'");
    const bool ends_a_list = word(before.end - 1) == "}" && names_its_start && contains(said_, "';'");
    if ((lacks_semicolon(before) || ends_a_list) && (names_its_start || !lacks_semicolon(row_)))
      return at(code_.at(before.first).line, Kind::missing_semicolon);
    const bool is_asked_for = contains(said_, "';'") && !contains(said_, "before ';'") && !missing_operator();
    if (is_asked_for && !row_.empty() &&
        (lacks_semicolon(row_) ||
         (word(row_.end - 1) == "}" && row_.size() > 1 && word(row_.end - 2) != ";")))
      return at(line_, Kind::missing_semicolon);
    return std::nullopt;
  }

  // Two things side by side, of which one is a literal.
  [[nodiscard]] std::optional<Blunder> missing_operator() const {
    const auto is_a_value = [&](const Token& token) {
      return token.kind != Token::Kind::mark &&
             !one_of(token.text, {"return", "case", "else", "in", "and", "or", "not", "if", "elif", "while",
                                  "is", "f", "r", "b", "L", "print"});
    };
    for (std::size_t i = row_.first; i + 1 < row_.end; ++i) {
      const auto texts = (code_.at(i).kind == Token::Kind::string ? 1 : 0) +
                         (code_.at(i + 1).kind == Token::Kind::string ? 1 : 0);
      const bool streams = one_of(word(i - 1), {"<<", ">>"}) && i > row_.first;
      if (!is_a_value(code_.at(i)) || !is_a_value(code_.at(i + 1)) ||
          (texts != 1 && !(streams && texts == 0)))
        continue;
      const std::string_view joiner = streams || word(i) == "cout" ? (word(i - 1) == ">>" ? ">>" : "<<")
                                      : is_java_                   ? "+"
                                                                   : ",";
      return at(line_, Kind::missing_operator, word(i + 1), joiner);
    }
    return std::nullopt;
  }

  const std::string& said_;
  int line_;
  std::string_view text_;
  const Syntax& syntax_;
  bool is_java_;
  Tokens all_;
  Tokens code_;
  // The tokens of the line that the message names.
  Span row_;
};

}  // namespace

std::optional<Blunder> syntax_blunder(const Diagnostic& error, const Place& place,
                                      const Submission& submission) {
  auto blunder = SyntaxReader(error, place.line, submission.text_of(place.file), submission.language).read();
  if (blunder) blunder->place.file = place.file;
  return blunder;
}

}  // namespace grader
