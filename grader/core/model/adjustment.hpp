#pragma once

#include <map>
#include <optional>
#include <string>

#include "text/fields.hpp"

namespace grader {

// What people decided: the rows of adjustments.csv.

inline constexpr std::string_view everyone = "*";

struct Adjustment {
  std::string student;
  // "score", "manual:style", with names as the suite spells them.
  std::string item;
  // As it was written.
  std::string value;
  std::string comment;
  std::string by;
  // The value as points, as the number of an attempt, or as an instant.
  double number = 0;
  // It takes back the earlier rows for this student and item.
  bool withdraws = false;
  int line = 0;

  FIELDS(Adjustment, student, item, value, comment, by, number, withdraws, line);
};

// Those that hold for one student, by item.
using Decisions = std::map<std::string, Adjustment>;

inline const Adjustment* decision_on(const Decisions& decisions, const std::string& item) {
  const auto found = decisions.find(item);
  return found == decisions.end() ? nullptr : &found->second;
}

}  // namespace grader
