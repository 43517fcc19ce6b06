#include "similarity/plain_form.hpp"

#include <utility>

#include "text/stable_hash.hpp"

namespace grader {
namespace {

// A single character is a value, and anything longer a message.
std::string_view spelling_of(const Token& token) {
  constexpr std::size_t longest_character = 4;
  return token.kind == Token::Kind::string && token.text.size() > longest_character ? "\"" : token.text;
}

class PlainWriter {
 public:
  explicit PlainWriter(const FileReading& file) : file_(file), tree_(file.tree) {}

  void write_routine(const Statement& body) {
    Routine outer = std::exchange(steps_, {});
    write(body, std::nullopt);
    if (!steps_.empty()) routines.push_back(std::move(steps_));
    steps_ = std::move(outer);
  }

  std::vector<Routine> routines;

 private:
  using Heading = std::optional<std::size_t>;

  void write(const Statement& statement, Heading under) {
    using enum Statement::Kind;
    if (file_.is_left_out(statement.span)) return;
    if (statement.children.empty()) return write_simple(statement.span, under);
    if (statement.kind == other && tree_.keyword(statement) == "def")
      return write_routine(tree_.child(statement, 0));
    const bool has_heading = statement.kind != block && !file_.uses[statement.span.first].is_left_out;
    if (!statement.condition.empty() || !statement.step.empty()) write_simple(statement.start, under);
    const Heading inner = has_heading ? write_heading(statement, under) : under;
    for (std::size_t i = 0; i < statement.children.size(); ++i) {
      if (i == 1 && statement.kind == branch && has_heading &&
          !file_.is_left_out(tree_.child(statement, 1).span))
        begin("else", tree_.child(statement, 1).span, inner);
      write(tree_.child(statement, i), inner);
    }
    write_simple(statement.step, inner);
    if (has_heading) begin("end", {statement.span.end - 1, statement.span.end}, inner);
  }

  std::size_t write_heading(const Statement& statement, Heading under) {
    using enum Statement::Kind;
    const Span test = statement.condition.empty() ? statement.start : statement.condition;
    begin(statement.kind == loop     ? "while"
          : statement.kind == branch ? "if"
                                     : tree_.keyword(statement),
          test.empty() ? statement.span : test, under);
    steps_.back().last_line = test.empty() ? steps_.back().first_line : tree_.last_line_of(test);
    add_expression(test, 0);
    return steps_.size() - 1;
  }

  void write_simple(Span span, Heading under) {
    if (!span.empty() && tree_.word(span.end - 1) == ";") --span.end;
    if (span.empty()) return;
    const auto declared = first_declared(tree_, {span.first, std::min(span.end + 1, tree_.tokens.size())});
    const bool declares = declared && !one_of(tree_.word(span.first), {"return", "throw", "goto", "case"});
    for (const Span piece : tree_.pieces({declares ? *declared : span.first, span.end}, {","})) {
      if (file_.is_left_out(piece) || (declares && !tree_.mentions(piece, {"=", "[", "("}))) continue;
      if (declares && file_.uses[piece.first].literal != nullptr) continue;
      begin("", piece, under);
      add_assignment(piece);
    }
  }

  void add_assignment(Span span) {
    const bool is_prefixed = one_of(tree_.word(span.first), {"++", "--"});
    if (is_prefixed || one_of(tree_.word(span.end - 1), {"++", "--"})) {
      add_tokens(is_prefixed ? Span{span.first + 1, span.end} : Span{span.first, span.end - 1});
      add_word(tree_.word(is_prefixed ? span.first : span.end - 1) == "++" ? "+=" : "-=");
      return add_word("1");
    }
    const Span target = tree_.pieces(span, {"="}).front();
    const std::size_t mark = target.end + 1 + target.size();
    if (mark + 1 < span.end && one_of(tree_.word(mark), {"+", "-", "*", "/", "%"}) &&
        tree_.text_of(target) == tree_.text_of({target.end + 1, mark})) {
      add_tokens(target);
      add_word(std::string(tree_.word(mark)) + "=");
      return add_tokens({mark + 1, span.end});
    }
    add_tokens(span);
  }

  void add_expression(Span span, int depth) {
    constexpr int deepest = 8;
    for (Span part : tree_.pieces(span, {"&&", "||", "and", "or"})) {
      if (part.first != span.first) add_word(tree_.word(part.first - 1));
      if (depth < deepest && !part.empty() && tree_.word(part.first) == "(" &&
          closing(tree_.tokens, part.first) == part.end - 1) {
        add_expression({part.first + 1, part.end - 1}, depth + 1);
      } else {
        add_comparison(part);
      }
    }
  }

  void add_comparison(Span span) {
    auto sides = tree_.pieces(span, {"<", ">", "<=", ">=", "==", "!="});
    if (sides.size() != 2 || sides[0].empty()) return add_tokens(span);
    const std::string_view test = tree_.word(sides[0].end);
    if (test[0] == '>' ||
        (test[0] != '<' && tree_.tokens[span.first].kind != Token::Kind::word && sides[0].size() == 1))
      std::swap(sides[0], sides[1]);
    add_tokens(sides[0]);
    add_word(test == ">" ? "<" : test == ">=" ? "<=" : test);
    add_tokens(sides[1]);
  }

  void add_tokens(Span span) {
    for (std::size_t at = span.first; at < span.end; ++at) {
      const TokenUse& use = file_.uses[at];
      const bool qualifies = tree_.word(at + 1) == "::" || (tree_.word(at + 1) == "." && at + 2 < span.end &&
                                                            file_.uses[at + 2].literal != nullptr);
      if (qualifies || one_of(tree_.word(at), {"this", "self"})) {
        ++at;
      } else if (use.literal != nullptr) {
        add_word(spelling_of(*use.literal));
      } else if (!use.is_left_out && !one_of(tree_.word(at), {"(", ")", "]", "{", "}", ";"})) {
        steps_.back().symbols.push_back(nameless(file_, at));
      }
    }
  }

  void begin(std::string_view word, Span span, Heading under) {
    steps_.push_back(
        {{}, file_.lines_before + tree_.line_of(span), file_.lines_before + tree_.line_of(span), under});
    if (word.empty()) steps_.back().last_line = file_.lines_before + tree_.last_line_of(span);
    if (!word.empty()) add_word(word);
  }

  void add_word(std::string_view word) { steps_.back().symbols.push_back({stable_hash(word)}); }

  const FileReading& file_;
  const SyntaxTree& tree_;
  Routine steps_;
};

}  // namespace

PlainSymbol nameless(const FileReading& file, std::size_t token) {
  const TokenUse& use = file.uses[token];
  if (use.kind == TokenUse::Kind::variable) return {1, use.variable};
  const bool is_a_field = one_of(file.tree.word(token - 1), {".", "->"}) && file.tree.word(token + 1) != "(";
  if (is_a_field || use.kind == TokenUse::Kind::own_name) return {is_a_field ? 1U : 2U};
  return {stable_hash(spelling_of(file.tree.tokens[token]))};
}

std::vector<Routine> plain_form_of(const FileReading& file) {
  PlainWriter writer(file);
  for (const Statement& each : file.tree.statements) {
    if (!each.parent) writer.write_routine(each);
  }
  return std::move(writer.routines);
}

}  // namespace grader
