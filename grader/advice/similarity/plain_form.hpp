#pragma once

// A program as steps, in one spelling of the many that mean the same: `for` is `while`, `a > b` is `b < a`,
// and
// `++i` is `i += 1`. Names, types, brackets and the words of messages are gone.

#include "similarity/reading.hpp"

namespace grader {

struct PlainSymbol {
  std::uint64_t hash = 0;
  // All variables have one hash.
  std::optional<std::size_t> variable;
};

// A simple statement, or the heading or the end of another.
struct PlainStep {
  std::vector<PlainSymbol> symbols;
  int first_line = 0;
  int last_line = 0;
  // The heading that it is under.
  std::optional<std::size_t> under;
};

// One for each function, and one for the top of a script.
using Routine = std::vector<PlainStep>;

std::vector<Routine> plain_form_of(const FileReading& file);

// Of one token, whatever the student called it.
PlainSymbol nameless(const FileReading& file, std::size_t token);

}  // namespace grader
