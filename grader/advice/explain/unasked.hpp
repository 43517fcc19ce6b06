#pragma once

#include "explain/edits.hpp"

namespace grader {

// Prompts and a label that come before a bare answer, whether or not the answer is right. `start` is the
// start of a row on both sides.
std::optional<Edit> words_before_an_answer(const Rows& expected, const Rows& actual, Position start);

// It has a word, or a question mark, that is nowhere in what is expected.
bool is_unasked_for(std::string_view text, const Rows& expected);

}  // namespace grader
