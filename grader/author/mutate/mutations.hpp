#pragma once

#include "model/language.hpp"

namespace grader {

// One small change to a source file.
struct Mutation {
  std::size_t offset = 0;
  std::string from;
  std::string to;
  int line = 0;
  std::size_t column = 0;
  bool drops = false;

  [[nodiscard]] std::string applied_to(std::string source) const {
    return source.replace(offset, from.size(), to);
  }
  [[nodiscard]] std::string description() const;
};

// Changed comparisons, constants, operators and strings, and dropped statements. Some will not compile.
std::vector<Mutation> mutations_of(std::string_view source, const Syntax& syntax);

}  // namespace grader
