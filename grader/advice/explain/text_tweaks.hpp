#pragma once

#include "explain/mistakes.hpp"

namespace grader {

// Changes to the source's own text that would put a difference in the output right, the likeliest first.
// `printers` are the statements that printed it.
std::vector<Tweak> text_tweaks_for(const Difference& difference, std::string_view output,
                                   const std::vector<Place>& printers, const Submission& submission);

}  // namespace grader
