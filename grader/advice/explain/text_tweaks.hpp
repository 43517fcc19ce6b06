#pragma once

#include "explain/mistakes.hpp"

namespace grader {

// Changes to the source's own text that would put a difference in the output right, the likeliest first.
// `printers` are the statements that printed it.
std::vector<Tweak> text_tweaks_for(const Difference& difference, std::string_view output,
                                   const std::vector<Place>& printers, const Submission& submission);

// The same change to each statement that prints the same literal. Nothing if there is no other.
std::optional<Tweak> in_every_copy(const Tweak& tweak, const Submission& submission);

}  // namespace grader
