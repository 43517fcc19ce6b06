#pragma once

// Changes to a source before it is built. Every line keeps its number.

#include <map>

#include "model/submission.hpp"
#include "source/tokens.hpp"

namespace grader {

struct Replacement {
  std::size_t end = 0;
  std::string text;
};

// By where each starts. One that lies inside another is passed over.
using Replacements = std::map<std::size_t, Replacement>;

std::string replaced(std::string_view text, const Replacements& replacements);
void rewrite(SourceFile& file, const Replacements& replacements);

// Takes out Java's `package` line, and the imports from these packages.
void remove_packages(SourceFile& file, const Strings& packages);

void remove_word(SourceFile& file, const Syntax& syntax, std::string_view word);

}  // namespace grader
