#pragma once

// What the proposers of tweaks share.

#include "model/tweak.hpp"
#include "sketch/variables.hpp"

namespace grader {

// A stretch of code that a switchboard can have several versions of.
struct Site {
  // A `clause` starts or steps a counting loop. `before` and `after` are the gaps beside a statement.
  enum class Form { statement, condition, clause, value, before, after };

  Form form = Form::statement;
  Span span;

  bool operator<(const Site& other) const {
    return std::tie(span.first, span.end, form) < std::tie(other.span.first, other.span.end, other.form);
  }
};

// It changes which statements run, and not only a value in one.
bool changes_the_flow(Tweak::Kind kind);

struct Proposal {
  Tweak tweak;
  // The code that it puts at each site. None if it can be tried only by a build of its own.
  std::vector<std::pair<Site, std::string>> versions;
  // It can matter only to a run that reaches one of these lines.
  std::vector<int> lines;
  // Its rarity, less if its lines ran just before the output went wrong.
  int rank = 0;
};

// As a string literal would have it, less the quotes.
std::string as_written(std::string_view text);

// The proposals for one file, as they are gathered.
class Drafts {
 public:
  Drafts(std::string file, std::string_view text, const Language& language);
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;
  ~Drafts() = default;

  [[nodiscard]] bool has_braces() const { return tree.syntax.has_braces(); }
  [[nodiscard]] Place place_of(std::size_t token) const { return {file, tree.tokens[token].line}; }
  [[nodiscard]] bool prints(const Statement& statement) const;
  // The sites of a statement that hold expressions, less those of the statements inside it.
  [[nodiscard]] std::vector<Site> sites_of(const Statement& statement) const;
  // Its value is fixed when it is compiled.
  [[nodiscard]] bool is_fixed(const Variable& variable) const;
  // Empty unless it is the only statement on its lines.
  [[nodiscard]] std::optional<std::string> indent_of(const Statement& statement) const;

  // The `if` and each `else if` after it.
  [[nodiscard]] std::vector<const Statement*> chain_from(const Statement& branch) const;
  // The one `distance` further on in the same block, or null.
  [[nodiscard]] const Statement* sibling(const Statement& statement, std::ptrdiff_t distance) const;

  [[nodiscard]] Patch replacing(Span span, std::string text) const;
  [[nodiscard]] Patch before(std::size_t token, std::string text) const;
  [[nodiscard]] Patch after(std::size_t token, std::string text) const;
  [[nodiscard]] Patch removing(const Statement& statement) const;
  [[nodiscard]] std::vector<Patch> adding(Site::Form side, const Statement& neighbour,
                                          const std::string& code) const;

  // A statement that prints this code's value, and a newline if so asked, as the rest of the file would.
  [[nodiscard]] std::string printing(const std::string& value, Sort sort, bool ends_line) const;

  [[nodiscard]] Tweak tweak(Tweak::Kind kind, int rarity, Span subject, std::vector<Patch> patches) const;
  // The site's text, with patches that lie inside it.
  [[nodiscard]] std::string version_of(const Site& site, std::vector<Patch> patches) const;

  void rewrite(const Site& site, Tweak tweak);
  // Each patch goes to the site that it lies in. Nothing is proposed if one lies in none.
  void rewrite_all(Tweak tweak);
  void insert(int rarity, Site::Form side, const Statement& neighbour, const std::string& code);
  void move(int rarity, const Statement& moved, Site::Form side, const Statement& neighbour);

  std::string file;
  Dialect dialect;
  SyntaxTree tree;
  Variables variables;
  std::vector<Proposal> proposals;
  // Propose also what may well not compile, as where the sort of an operand is not known.
  bool is_bold = false;
};

}  // namespace grader
