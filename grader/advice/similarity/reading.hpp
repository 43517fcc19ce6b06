#pragma once

// A program's files, each parsed alone, and what every token stands for.

#include <deque>
#include <set>

#include "model/student_report.hpp"
#include "sketch/variables.hpp"

namespace grader {

using Names = std::set<std::string, std::less<>>;

struct TokenUse {
  // An `own_name` is any other that the student chose: a function's, a type's or a macro's.
  enum class Kind : std::uint8_t { as_written, variable, own_name };

  Kind kind = Kind::as_written;
  // It is dead, or was given.
  bool is_left_out = false;
  // The same for every mention of one variable, in any file.
  std::size_t variable = 0;
  // For a constant, the literal that it stands for.
  const Token* literal = nullptr;
  // Of SyntaxTree::functions, the innermost.
  const Definition* function = nullptr;
};

struct FileReading {
  FileReading(std::string_view text, const Syntax& syntax, int lines_above);
  FileReading(const FileReading&) = delete;
  FileReading& operator=(const FileReading&) = delete;

  void leave_out(Span span);
  [[nodiscard]] bool is_left_out(Span span) const;

  // In the listing.
  int lines_before;
  // With comments and directives, which the tree lacks.
  Tokens all_tokens;
  SyntaxTree tree;
  Variables variables;
  // One for each token of the tree.
  std::vector<TokenUse> uses;
};

// It refers to the listing.
struct ProgramReading {
  explicit ProgramReading(const Listing& listing);

  std::deque<FileReading> files;
  std::size_t variable_count = 0;
};

}  // namespace grader
