#pragma once

#include "model/submission.hpp"
#include "repair/drafts.hpp"

namespace grader {

// A tweak that is made to a right program. It has one patch.
struct Mutation {
  Proposal proposal;
  Place place;
  std::size_t column = 0;
  std::string description;
  // The first and last lines of the function that it is in, less the heading. Zero outside any.
  std::pair<int, int> body;
};

// Changed comparisons, constants, operators and strings, and dropped statements. Some will not compile.
std::vector<Mutation> mutations_of(const Submission& reference, bool with_main);

}  // namespace grader
