#pragma once

#include "model/adjustment.hpp"
#include "model/place.hpp"

namespace grader {

// The items of adjustments.csv that markers make up as they go. A name or a place follows each prefix.

// A row for everyone gives a reusable item its points and its comment.
inline constexpr std::string_view defining = "define:";
// Its value is how many times the student has that item.
inline constexpr std::string_view applying = "item:";
// FILE:LINE
inline constexpr std::string_view on_a_line = "line:";

std::optional<Place> line_of_item(std::string_view item);

// It has a comment and no value.
bool is_only_words(std::string_view item);
// It may not hold for another program of the student's.
bool is_about_the_program(std::string_view item);

}  // namespace grader
