#pragma once

#include "explain/inquiry.hpp"

namespace grader {

// Whether a run's steps are worth recording even if nobody is to see them.
bool is_explained_by_steps(const Transcript& run);

// Gives the first few mistakes their steps, and the remarks that follow from those.
void add_steps(std::vector<Mistake>& mistakes, const Inquiry& inquiry);

}  // namespace grader
