#pragma once

#include <vector>

#include "model/adjustment.hpp"

namespace grader {

// How each decision came to be, so that it can be undone. An undo is an ordinary row that says again what
// held before, and whose `by` ends with this.
inline constexpr std::string_view undo_mark = " (undo)";
// Likewise one that says a stale decision again.
inline constexpr std::string_view confirmation_mark = " (confirmed)";

struct Decided {
  Adjustment row;
  // Among the rows for its student and item, from 1.
  std::size_t ordinal = 0;
};

// What has been decided and not undone, oldest first. The last holds.
using Trail = std::vector<Decided>;

// By student and item.
std::map<std::pair<std::string, std::string>, Trail> trails_of(const std::vector<Adjustment>& rows);

// Who first made the decision that holds. Here and below, the trail is not empty.
std::string author_of(const Trail& trail);

// The row that takes back a confirmation, or else brings back the last decision which differs.
Adjustment undoing(const Trail& trail, const std::string& by);

// But for what a spreadsheet changes.
bool say_the_same(const Adjustment& one, const Adjustment& other);

}  // namespace grader
