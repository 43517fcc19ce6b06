#pragma once

// The functions and types of a source, from its tokens. It serves for code that does not compile, too.

#include "model/submission.hpp"
#include "source/names.hpp"

namespace grader {

struct Parameter {
  std::string type;
  std::string name;
};

struct Definition {
  enum class Kind { function, type };

  Kind kind = Kind::function;
  std::string name;
  // The class or namespace that it is in.
  std::string owner;
  std::vector<Parameter> parameters;
  // As written, on one line, up to the end of the parameters.
  std::string head;
  // Of its name. A prototype has no body.
  Place place;
  int first_line = 0;
  int last_line = 0;
  std::size_t start = 0;
  std::optional<std::size_t> body;
  std::size_t end = 0;

  [[nodiscard]] bool is_function_with_body() const { return kind == Kind::function && body; }
  [[nodiscard]] bool is_main() const { return is_function_with_body() && one_of(name, {"main", "_tmain"}); }
  [[nodiscard]] bool holds(int line) const { return line >= first_line && line <= last_line; }
  [[nodiscard]] std::string full_name() const { return owner.empty() ? name : owner + "::" + name; }
  // "Board::move(int, int)"
  [[nodiscard]] std::string signature() const;
};

using Outline = std::vector<Definition>;

Outline outline_of(std::string_view text, const Syntax& syntax);
Outline outline_of(const Submission& submission, const std::string& file);
Outline outline_of(const Submission& submission);

// The one that a misspelt name was most likely meant to be, if any is near enough.
std::optional<std::string> nearest_name(std::string_view typed, const Strings& names);

}  // namespace grader
