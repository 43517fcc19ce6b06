#pragma once

#include <vector>

#include "model/adjustment.hpp"

namespace grader {

// How each decision came to be, so that it can be undone. An undo is an ordinary row that says again what
// held before, and whose `by` ends with this.
inline constexpr std::string_view undo_mark = " (undo)";

struct Decided {
  Adjustment row;
  // Among the rows for its student and item, from 1.
  std::size_t ordinal = 0;
};

// What has been decided and not undone, oldest first. The last holds.
using Trail = std::vector<Decided>;

// By student and item.
std::map<std::pair<std::string, std::string>, Trail> trails_of(const std::vector<Adjustment>& rows);

// The row that brings back the last decision which differs from the one that holds. The trail is not empty.
Adjustment undoing(const Trail& trail, const std::string& by);

// But for what a spreadsheet changes.
bool say_the_same(const Adjustment& one, const Adjustment& other);

}  // namespace grader
