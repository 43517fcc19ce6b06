#pragma once

#include "judge/fault.hpp"
#include "judge/rows.hpp"

namespace grader {

// A guess at a difference: from `start` to `end`, the two sides hold different text.
struct Edit {
  Cause cause = Cause::other;
  Position start;
  Position end;
  // For extra and missing output: it is made of whole rows.
  bool whole_rows = false;
};

// The small edits that could explain a mismatch, likeliest first. Whether one fits is for the caller to see.
std::vector<Edit> small_edits(const Rows& expected, const Rows& actual, Position at);

// Puts an edit into words.
Fault describe(const Edit& edit, const Rows& expected, const Rows& actual, Position at);

}  // namespace grader
