#pragma once

// The statements of a source that builds, from its tokens. It is only as exact as a guess needs.

#include "sketch/outline.hpp"

namespace grader {

// The tokens from `first` up to `end`.
struct Span {
  std::size_t first = 0;
  std::size_t end = 0;

  [[nodiscard]] bool empty() const { return first >= end; }
  [[nodiscard]] bool holds(std::size_t token) const { return token >= first && token < end; }
  [[nodiscard]] std::size_t size() const { return end - first; }
};

struct Statement {
  // A `jump` is a return, a break or the like, and a `choice` is a switch.
  enum class Kind { simple, declaration, jump, empty, label, block, branch, loop, choice, other };

  Kind kind = Kind::simple;
  Span span;
  Span condition;
  // A counting loop's first and last clauses, or what a loop takes its items from.
  Span start;
  Span step;
  std::optional<std::size_t> parent;
  // A branch has one, and a second for its `else`.
  std::vector<std::size_t> children;
  // Of SyntaxTree::functions. Nothing at the top of a script.
  std::optional<std::size_t> function;

  [[nodiscard]] bool is_leaf() const { return kind <= Kind::label; }
};

// It refers to the text.
struct SyntaxTree {
  std::string_view text;
  Syntax syntax;
  Tokens tokens;
  Outline functions;
  // Each comes before its children.
  std::vector<Statement> statements;

  [[nodiscard]] std::string_view word(std::size_t token) const { return text_at(tokens, token); }
  [[nodiscard]] std::size_t begin_of(Span span) const { return tokens.at(span.first).offset; }
  [[nodiscard]] std::size_t end_of(Span span) const { return tokens.at(span.end - 1).end(); }
  [[nodiscard]] std::string text_of(Span span) const {
    return span.empty() ? "" : std::string(text.substr(begin_of(span), end_of(span) - begin_of(span)));
  }
  [[nodiscard]] int line_of(Span span) const { return tokens.at(span.first).line; }
  [[nodiscard]] int last_line_of(Span span) const { return tokens.at(span.end - 1).line; }
  [[nodiscard]] std::string_view keyword(const Statement& statement) const {
    return word(statement.span.first);
  }
  [[nodiscard]] const Statement& child(const Statement& of, std::size_t index) const {
    return statements[of.children[index]];
  }
  [[nodiscard]] bool mentions(Span span, std::initializer_list<std::string_view> words) const;
  // The pieces between these marks, outside all brackets.
  [[nodiscard]] std::vector<Span> pieces(Span span, std::initializer_list<std::string_view> marks) const;
  // The first statement with no others in it that lies on this line.
  [[nodiscard]] const Statement* leaf_at(int line) const;
  [[nodiscard]] const Statement* around(const Statement& statement, Statement::Kind kind) const;
};

SyntaxTree syntax_tree_of(std::string_view text, const Syntax& syntax);

// Where the first name is, if these tokens declare variables.
std::optional<std::size_t> first_declared(const SyntaxTree& tree, Span span);

}  // namespace grader
