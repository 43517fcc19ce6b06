#pragma once

#include <map>

#include "sketch/syntax_tree.hpp"

namespace grader {

// `any` is for a language that declares nothing.
enum class Sort { other, whole, real, truth, letter, text, any };

inline bool is_numeric(Sort sort) { return sort == Sort::whole || sort == Sort::real || sort == Sort::any; }
inline bool is_scalar(Sort sort) { return sort != Sort::other && sort != Sort::text; }

struct Variable {
  std::string_view name;
  // For an array or a pointer, of its items.
  Sort sort = Sort::other;
  bool has_items = false;
  bool is_constant = false;
  bool is_parameter = false;
  // It is outside every function, or keeps its value between calls.
  bool is_lasting = false;
  std::size_t token = 0;
  // The words before the first name of its declaration.
  Span type;
  Span initial;
  // It is declared with no value at all.
  bool starts_unset = false;
  Span scope;
  // Its declaration, where that is a statement or a part of one.
  std::optional<std::size_t> statement;

  [[nodiscard]] bool is_plain() const { return !has_items && is_scalar(sort); }
};

// The variables of one file, and what may be told of its expressions from them.
class Variables {
 public:
  explicit Variables(const SyntaxTree& tree);

  [[nodiscard]] const std::vector<Variable>& all() const { return all_; }
  // So that the globals and members of another file, such as a header, have a sort here.
  void learn_from(const Variables& other);
  // The one that a name means at a token, or null.
  [[nodiscard]] const Variable* called(std::string_view name, std::size_t token) const;
  // Null too for a member of something else.
  [[nodiscard]] const Variable* at(std::size_t token) const;
  [[nodiscard]] std::vector<const Variable*> declared_by(const Statement& statement) const;
  // The nearest few plain ones that a statement could name, the most recently mentioned first.
  [[nodiscard]] std::vector<const Variable*> usable_in(const Statement& statement) const;
  // Whether the variable at this token is given a value there.
  [[nodiscard]] bool is_written(std::size_t token) const;
  // Of a literal, a name, an item, a call, or something in brackets.
  [[nodiscard]] Sort sort_of(Span operand) const;

 private:
  void add(const Variable& variable);
  void add_declared(Span declaration, Span scope, std::optional<std::size_t> statement);
  void add_parameters(const Statement& body);
  void add_outer();
  void add_assigned();

  const SyntaxTree& tree_;
  std::vector<Variable> all_;
  std::map<std::string_view, Sort> elsewhere_;
  // Indices of `all_`.
  std::multimap<std::string_view, std::size_t> by_name_;
  std::multimap<const Statement*, std::size_t> by_statement_;
};

// The operand that starts at a token, and the one that ends before it. Empty if there is none.
Span operand_from(const SyntaxTree& tree, std::size_t first, std::size_t limit);
Span operand_before(const SyntaxTree& tree, std::size_t end, std::size_t limit);

}  // namespace grader
