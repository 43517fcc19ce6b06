#include "sketch/syntax_tree.hpp"

#include "sketch/indented_tree.hpp"

namespace grader {
namespace {

// Reads the statements of one function in a language with braces.
class BraceReader {
 public:
  BraceReader(SyntaxTree& tree, std::size_t function) : tree_(tree), function_(function) {}

  // Gives the token after the statement.
  std::size_t read(std::size_t first, std::size_t limit, std::optional<std::size_t> parent) {
    constexpr int deepest = 100;
    if (first >= limit) return limit;
    const std::size_t index = tree_.statements.size();
    tree_.statements.push_back({.parent = parent, .function = function_});
    if (parent) tree_.statements[*parent].children.push_back(index);
    const std::size_t end = std::min(
        ++depth_ > deepest ? mark(index, Kind::other, limit) : read_parts(index, first, limit), limit);
    --depth_;
    tree_.statements[index].span = {first, end};
    return end;
  }

 private:
  using Kind = Statement::Kind;

  std::size_t mark(std::size_t index, Kind kind, std::size_t end) {
    tree_.statements[index].kind = kind;
    return end;
  }

  std::size_t read_parts(std::size_t index, std::size_t first, std::size_t limit) {
    const std::string_view word = tree_.word(first);
    if (word == "{") {
      const std::size_t close = std::min(closing(tree_.tokens, first), limit);
      for (std::size_t at = first + 1; at < close;) at = read(at, close, index);
      return mark(index, Kind::block, close + 1);
    }
    if (one_of(word, {"if", "while", "for", "switch"}) && tree_.word(first + 1) == "(") {
      std::size_t end = read(read_heading(index, first), limit, index);
      if (word == "if" && tree_.word(end) == "else") end = read(end + 1, limit, index);
      return mark(index, word == "if" ? Kind::branch : word == "switch" ? Kind::choice : Kind::loop, end);
    }
    if (word == "do") return mark(index, Kind::loop, read_heading(index, read(first + 1, limit, index)) + 1);
    if (word == "try") return mark(index, Kind::other, read_handlers(index, first, limit));
    if (one_of(word, {"case", "default"}) || tree_.word(first + 1) == ":") {
      while (first < limit && !one_of(tree_.word(first), {":", "->"})) ++first;
      return mark(index, Kind::label, first + 1);
    }
    const std::size_t end = statement_end(tree_.tokens, first) + 1;
    return mark(index, kind_of_leaf({first, std::min(end, limit)}), end);
  }

  std::size_t read_heading(std::size_t index, std::size_t keyword) {
    const std::size_t close = std::max(closing(tree_.tokens, keyword + 1), keyword + 2);
    const Span inside{keyword + 2, close};
    const auto clauses = tree_.pieces(inside, {";"});
    Statement& statement = tree_.statements[index];
    if (clauses.size() == 3) {
      std::tie(statement.start, statement.condition, statement.step) =
          std::tie(clauses[0], clauses[1], clauses[2]);
    } else if (tree_.word(keyword) == "for" || clauses.size() > 1 || first_declared(tree_, inside)) {
      statement.start = clauses.front();
    } else {
      statement.condition = inside;
    }
    return close + 1;
  }

  std::size_t read_handlers(std::size_t index, std::size_t at, std::size_t limit) {
    do {
      if (tree_.word(++at) == "(") at = closing(tree_.tokens, at) + 1;
      at = read(at, limit, index);
    } while (at < limit && one_of(tree_.word(at), {"catch", "finally"}));
    return at;
  }

  [[nodiscard]] Kind kind_of_leaf(Span span) const {
    const std::string_view word = tree_.word(span.first);
    if (word == ";") return Kind::empty;
    if (one_of(word, {"return", "break", "continue", "goto", "throw"})) return Kind::jump;
    if (one_of(word, {"using", "typedef", "enum", "class", "static_assert"}) ||
        (one_of(word, {"super", "this"}) && tree_.word(span.first + 1) == "(") ||
        (word == "struct" && tree_.word(span.first + 2) == "{"))
      return Kind::other;
    return first_declared(tree_, span) ? Kind::declaration : Kind::simple;
  }

  SyntaxTree& tree_;
  std::size_t function_;
  int depth_ = 0;
};

void read_functions(SyntaxTree& tree) {
  std::size_t read_up_to = 0;
  for (std::size_t i = 0; i < tree.functions.size(); ++i) {
    const Definition& function = tree.functions[i];
    const auto open = static_cast<std::size_t>(
        std::ranges::lower_bound(tree.tokens, function.body.value_or(0), {}, &Token::offset) -
        tree.tokens.begin());
    if (open >= read_up_to && tree.word(open) == "{" && !contains(function.head, "constexpr"))
      read_up_to = BraceReader(tree, i).read(open, closing(tree.tokens, open) + 1, std::nullopt);
  }
}

// Past the angle brackets that open at `at`, or nothing if they do not hold types.
std::optional<std::size_t> after_angles(const SyntaxTree& tree, std::size_t at, std::size_t end) {
  for (int depth = 0; at < end; ++at) {
    const std::string_view word = tree.word(at);
    if (one_of(word, {";", "&&", "||", "=", "==", "{"})) break;
    depth += word == "<" ? 1 : word == ">" ? -1 : word == ">>" ? -2 : 0;
    if (depth <= 0) return at + 1;
  }
  return std::nullopt;
}

}  // namespace

bool SyntaxTree::mentions(Span span, std::initializer_list<std::string_view> words) const {
  for (std::size_t at = span.first; at < span.end; ++at) {
    if (one_of(word(at), words)) return true;
  }
  return false;
}

std::vector<Span> SyntaxTree::pieces(Span span, std::initializer_list<std::string_view> marks) const {
  std::vector<Span> found{span};
  for (std::size_t at = span.first; at < span.end; ++at) {
    if (one_of(word(at), {"(", "[", "{"})) {
      at = closing(tokens, at);
    } else if (one_of(word(at), marks)) {
      found.back().end = at;
      found.push_back({at + 1, span.end});
    }
  }
  return found;
}

const Statement* SyntaxTree::leaf_at(int line) const {
  const auto found = std::ranges::find_if(statements, [&](const Statement& each) {
    return each.kind <= Statement::Kind::jump && line_of(each.span) <= line &&
           line <= last_line_of(each.span);
  });
  return found == statements.end() ? nullptr : &*found;
}

const Statement* SyntaxTree::around(const Statement& statement, Statement::Kind kind) const {
  for (auto outer = statement.parent; outer; outer = statements[*outer].parent) {
    if (statements[*outer].kind == kind) return &statements[*outer];
  }
  return nullptr;
}

SyntaxTree syntax_tree_of(std::string_view text, const Syntax& syntax) {
  SyntaxTree tree{text, syntax, statements_of(tokenize(text, syntax)), outline_of(text, syntax)};
  std::erase_if(tree.functions, [](const Definition& each) { return !each.is_function_with_body(); });
  std::ranges::sort(tree.functions, {}, &Definition::start);
  syntax.has_braces() ? read_functions(tree) : read_indented(tree);
  return tree;
}

// A declaration has two names in a row, with only a type's own marks between them.
std::optional<std::size_t> first_declared(const SyntaxTree& tree, Span span) {
  if (!tree.syntax.has_braces() || one_of(tree.word(span.first), {"delete", "new", "not", "assert", "yield",
                                                                  "import", "package", "using"}))
    return std::nullopt;
  std::size_t names = 0;
  std::size_t at = span.first;
  while (at < span.end) {
    const std::string_view word = tree.word(at);
    if (one_of(word, {"and", "or", "instanceof"})) return std::nullopt;
    if (tree.tokens.at(at).kind == Token::Kind::word) {
      names += at > span.first && one_of(tree.word(at - 1), {"::", "."}) ? 0U : 1U;
      ++at;
    } else if (const auto after = word == "<" ? after_angles(tree, at, span.end) : std::nullopt) {
      at = *after;
    } else if (word == "[" && tree.word(at + 1) == "]" && !one_of(tree.word(at + 2), {"=", ";", ",", "["})) {
      at += 2;
    } else if (names > 0 && one_of(word, {"::", ".", "*", "&"})) {
      ++at;
    } else {
      break;
    }
  }
  const bool ends_well = at < span.end && one_of(tree.word(at), {"=", ";", ",", "[", "(", "{", ":"});
  return names >= 2 && ends_well && tree.tokens.at(at - 1).kind == Token::Kind::word ? std::optional(at - 1)
                                                                                     : std::nullopt;
}

}  // namespace grader
