#pragma once

#include <span>

#include "judge/position.hpp"
#include "model/transcript.hpp"

namespace grader {

// The parts of the cosmetic comparison, as docs/suite-format.md defines it. The matcher puts them together.

// The spaces and punctuation that carry nothing. `typed` says where rows end without a newline.
std::vector<bool> cosmetic_bytes(std::string_view text, std::span<const TypedLine> typed);

// Where the rows begin that more output could still turn into a drawing, or out of one.
std::size_t start_of_open_drawing(std::string_view text, std::span<const TypedLine> typed);

// How much of each text is taken up by a first character, or whole number, that is the same but for letter
// case and look-alikes.
std::optional<Position> alike_start(std::string_view wanted, std::string_view got);

// The same for a first word that is misspelt. `all_wanted` holds the words that are no misspelling.
std::optional<Position> misspelt_start(std::string_view wanted, std::string_view got,
                                       std::string_view all_wanted);

inline constexpr std::size_t longest_spelt_word = 40;

}  // namespace grader
