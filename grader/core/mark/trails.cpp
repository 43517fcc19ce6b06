#include "mark/trails.hpp"

#include "text/strings.hpp"

namespace grader {
namespace {

Trail stepped_back(Trail trail) {
  const Adjustment last = trail.back().row;
  if (last.by.ends_with(confirmation_mark)) return {trail.begin(), trail.end() - 1};
  while (!trail.empty() && say_the_same(trail.back().row, last)) trail.pop_back();
  return trail;
}

Adjustment held_in(const Trail& trail) {
  return trail.empty() ? Adjustment{.value = "none", .withdraws = true} : trail.back().row;
}

}  // namespace

bool say_the_same(const Adjustment& one, const Adjustment& other) {
  const auto words = [](const Adjustment& row) {
    return std::pair(replace_all(row.value, ",", "."),
                     std::string(trim(replace_all(row.comment, "\u00a0", " "))));
  };
  return (one.withdraws && other.withdraws) || words(one) == words(other);
}

std::map<std::pair<std::string, std::string>, Trail> trails_of(const std::vector<Adjustment>& rows) {
  std::map<std::pair<std::string, std::string>, Trail> trails;
  std::map<std::pair<std::string, std::string>, std::size_t> counts;
  for (const Adjustment& row : rows) {
    Trail& trail = trails[{row.student, row.item}];
    const std::size_t ordinal = ++counts[{row.student, row.item}];
    // One that has been edited since is a decision like any other.
    if (row.by.ends_with(undo_mark) && !trail.empty() && say_the_same(held_in(stepped_back(trail)), row)) {
      trail = stepped_back(std::move(trail));
    } else {
      trail.push_back({row, ordinal});
    }
  }
  return trails;
}

std::string author_of(const Trail& trail) {
  auto first = trail.rbegin();
  while (first + 1 != trail.rend() && first->row.by.ends_with(confirmation_mark)) ++first;
  return first->row.by;
}

Adjustment undoing(const Trail& trail, const std::string& by) {
  Adjustment row = held_in(stepped_back(trail));
  row.student = trail.back().row.student;
  row.item = trail.back().row.item;
  row.by = by + std::string(undo_mark);
  return row;
}

}  // namespace grader
