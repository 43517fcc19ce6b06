#pragma once

#include <utility>

#include "model/transcript.hpp"
#include "text/strings.hpp"

namespace grader {

using Range = std::pair<long long, long long>;

// What a program is asking for, as far as can be read from its output.
struct Prompt {
  std::string text;
  std::string shape;
  std::optional<Range> range;
  // From "(y or n)", "[a/b]", or the items of a menu above it.
  Strings choices;
  // In all that was printed since the last answer.
  std::vector<long long> numbers;
};

// The prompt for typed line `index`, which may be the next one.
Prompt prompt_for(const Transcript& dialogue, std::size_t index);
// All that was printed in reply to a typed line, and the shape of its first row.
std::string_view reply_to(const Transcript& dialogue, std::size_t index);
std::string reaction_to(const Transcript& dialogue, std::size_t index);

}  // namespace grader
