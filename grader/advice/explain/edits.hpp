#pragma once

#include <utility>

#include "explain/fault.hpp"
#include "judge/look_alikes.hpp"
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

// The fault that an edit stands for.
Fault fault_from(const Edit& edit, const Rows& expected, const Rows& actual, Position at);

// What the text's first character may look like, and its size. Bytes that are not UTF-8 may be read in
// several ways.
std::vector<std::pair<LookAlike, std::size_t>> look_alikes_at(std::string_view text);

}  // namespace grader
