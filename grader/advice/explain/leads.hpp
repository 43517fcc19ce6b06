#pragma once

#include "explain/inquiry.hpp"

namespace grader {

// It is in the words that a statement prints, and not in what the program works out.
bool is_textual(const Mistake& mistake);

std::vector<Tweak> guesses_for(const Mistake& mistake, const Inquiry& inquiry);

// For a search on behalf of one of `all`. Nothing if its case cannot be run with all its input at
// once.
std::optional<Lead> lead_for(const Mistake& mistake, const std::vector<Mistake>& all, const Inquiry& inquiry);

}  // namespace grader
