#pragma once

#include "explain/blunder.hpp"
#include "source/tokens.hpp"

namespace grader {

// Where round and square brackets first fail to pair. The place has only its line.
std::optional<Blunder> unpaired_bracket(const Tokens& code);

// A compiler notices a missing brace only far on. The indentation shows where the student meant one to be.
std::optional<Blunder> unpaired_brace(const Tokens& code, std::string_view text);

}  // namespace grader
