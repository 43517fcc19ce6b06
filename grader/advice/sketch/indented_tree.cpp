#include "sketch/indented_tree.hpp"

namespace grader {
namespace {

class IndentReader {
 public:
  explicit IndentReader(SyntaxTree& tree) : tree_(tree) {
    for (std::size_t at = 0; at < tree.tokens.size(); ++at) {
      const std::size_t last_end = at == 0 ? 0 : tree.tokens[at - 1].end();
      const std::string_view gap = tree.text.substr(last_end, tree.tokens[at].offset - last_end);
      if (at == 0 || (contains(gap, "\n") && !trim(gap).starts_with('\\'))) rows_.push_back({at, at});
      if (one_of(tree.word(at), {"(", "[", "{"})) at = closing(tree.tokens, at);
      rows_.back().end = at + 1;
    }
  }

  void read() {
    if (!rows_.empty()) read_block(std::nullopt, 0, 0);
  }

 private:
  using Kind = Statement::Kind;

  [[nodiscard]] std::size_t indent() const {
    const std::size_t offset = tree_.begin_of(rows_[row_]);
    return offset - line_start(tree_.text, offset);
  }

  std::size_t add(Kind kind, Span span, std::optional<std::size_t> parent) {
    const std::size_t index = tree_.statements.size();
    Statement statement{.kind = kind, .span = span, .parent = parent};
    for (std::size_t i = 0; i < tree_.functions.size(); ++i) {
      const std::size_t offset = tree_.begin_of(span);
      if (tree_.functions[i].start < offset && offset < tree_.functions[i].end) statement.function = i;
    }
    tree_.statements.push_back(statement);
    if (parent) tree_.statements[*parent].children.push_back(index);
    return index;
  }

  void close(std::size_t index) { tree_.statements[index].span.end = rows_[row_ - 1].end; }

  void read_block(std::optional<std::size_t> parent, std::size_t least_indent, int depth) {
    if (row_ == rows_.size() || indent() < least_indent) return;
    const std::size_t block = add(Kind::block, rows_[row_], parent);
    while (row_ < rows_.size() && indent() >= least_indent) read_statement(block, depth + 1);
    close(block);
  }

  void add_leaf(Span span, std::size_t parent) {
    const std::string_view word = tree_.word(span.first);
    add(one_of(word, {"return", "break", "continue", "raise"}) ? Kind::jump
        : word == "pass"                                       ? Kind::empty
        : one_of(word, {"import", "from", "global", "nonlocal", "@"}) ||
                tree_.tokens[span.first].kind == Token::Kind::string
            ? Kind::other
            : Kind::simple,
        span, parent);
  }

  // What follows the colon of the row, on it or under it.
  void read_body(std::size_t owner, int depth) {
    const std::size_t own_indent = indent();
    const Span row = rows_[row_++];
    const Span rest{tree_.pieces(row, {":"}).front().end + 1, row.end};
    rest.empty() ? read_block(owner, own_indent + 1, depth) : add_leaf(rest, owner);
  }

  void read_statement(std::size_t parent, int depth) {
    constexpr int deepest = 100;
    const Span row = rows_[row_];
    const std::string_view word = tree_.word(row.first);
    const Span heading{row.first + 1, tree_.pieces(row, {":"}).front().end};
    const bool opens =
        tree_.word(row.end - 1) == ":" || one_of(word, {"if", "elif", "else", "while", "for", "def"});
    if (!opens || heading.end == row.end || depth > deepest) return add_leaf(rows_[row_++], parent);

    const Kind kind = one_of(word, {"if", "elif"})     ? Kind::branch
                      : one_of(word, {"while", "for"}) ? Kind::loop
                                                       : Kind::other;
    const std::size_t index = add(kind, row, parent);
    if (word == "for") {
      tree_.statements[index].start = tree_.pieces(heading, {"in"}).back();
    } else if (kind != Kind::other) {
      tree_.statements[index].condition = heading;
    }
    const std::size_t own_indent = indent();
    read_body(index, depth);
    if (kind == Kind::branch && row_ < rows_.size() && indent() == own_indent) {
      const std::string_view next = tree_.word(rows_[row_].first);
      if (next == "elif") read_statement(index, depth + 1);
      if (next == "else") read_body(index, depth);
    }
    close(index);
  }

  SyntaxTree& tree_;
  // The tokens of each line, with those that continue it.
  std::vector<Span> rows_;
  std::size_t row_ = 0;
};

}  // namespace

void read_indented(SyntaxTree& tree) { IndentReader(tree).read(); }

}  // namespace grader
