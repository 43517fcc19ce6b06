#pragma once

#include "model/suite.hpp"

namespace grader {

// One of the suite's cases with other values in its input or its call. What it expects is still the old.
struct Variation {
  const Case* base = nullptr;
  Case varied;
};

// Up to `most` variations of the `bases`, the same each time. Nothing says what a task allows, so they keep
// to what the suite shows: its ranges, a list that is always sorted, a count that always fits what follows.
std::vector<Variation> variations_of(const std::vector<const Case*>& bases, const Suite& suite,
                                     std::size_t most);

}  // namespace grader
