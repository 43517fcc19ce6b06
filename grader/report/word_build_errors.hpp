#pragma once

#include "explain/blunder.hpp"

namespace grader {

// In plain words, about the line that the error quotes.
std::string word(const BuildError& error);

// A compiler's own message in plain words, where they are known, and without the library's inner names.
std::string in_plain_words(const Diagnostic& said, std::string_view line);

}  // namespace grader
