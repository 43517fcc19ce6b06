#pragma once

#include <span>

#include "judge/position.hpp"
#include "model/transcript.hpp"

namespace grader {

// The parts of the cosmetic comparison, which lines two texts up past all that may be a slip. It needs no
// source, so it can stop a run early. SlipFinder says which of those differences are slips.

// The spaces and punctuation outside numbers and drawings. `typed` says where rows end without a newline.
std::vector<bool> cosmetic_bytes(std::string_view text, std::span<const TypedLine> typed);

// Where the rows begin that more output could still turn into a drawing, or out of one.
std::size_t start_of_open_drawing(std::string_view text, std::span<const TypedLine> typed);

// How much of each text is taken up by a first character, or whole number, that is the same but for letter
// case and look-alikes.
std::optional<Position> alike_start(std::string_view wanted, std::string_view got);

// The same for a first word that is misspelt. `all_wanted` holds the words that are no misspelling.
std::optional<Position> misspelt_start(std::string_view wanted, std::string_view got,
                                       std::string_view all_wanted);

// In any letter case. `word` is in small letters.
bool has_word(std::string_view text, const std::string& word);

// With a plain character in place of each look-alike.
std::string plain_form(std::string_view text);

inline constexpr std::size_t longest_spelt_word = 40;

}  // namespace grader
