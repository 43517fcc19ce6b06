#pragma once

// Changes to a source before it is built. Every line keeps its number.

#include "model/patch.hpp"
#include "model/submission.hpp"
#include "source/tokens.hpp"

namespace grader {

inline Patch in_place_of(const Token& token, std::string text) {
  return {token.offset, token.text.size(), std::move(text)};
}

// They are in any order. One that starts inside another, or where an earlier one does, is passed over.
std::string replaced(std::string_view text, std::vector<Patch> patches);
void rewrite(SourceFile& file, const std::vector<Patch>& patches);

// Takes out Java's `package` line, and the imports from these packages.
void remove_packages(SourceFile& file, const Strings& packages);

void remove_word(SourceFile& file, const Syntax& syntax, std::string_view word);

}  // namespace grader
