#pragma once

#include <optional>
#include <string>
#include <vector>

#include "text/fields.hpp"

namespace grader {

// How verdicts become a mark. No run depends on any of it.

using Seconds = long long;

struct SlipPolicy {
  double deduction = 0;
  // For all slips together.
  std::optional<double> most;

  FIELDS(SlipPolicy, deduction, most);
};

// Points that a person gives.
struct ManualItem {
  std::string name;
  double points = 0;

  FIELDS(ManualItem, name, points);
};

struct LatePolicy {
  enum class Choice { latest, best, latest_on_time };

  // As it was written, since a time zone is the machine's business. The roll has the instant.
  std::string due;
  Seconds grace = 0;
  // A share of the mark.
  double per_day = 0;
  std::optional<Seconds> cutoff;
  Choice attempt = Choice::latest;
  std::string file;
  int line = 0;

  [[nodiscard]] bool has_a_cost() const { return per_day > 0 || cutoff; }

  FIELDS(LatePolicy, due, grace, per_day, cutoff, attempt, file, line);
};

struct Rubric {
  std::optional<double> total;
  std::optional<SlipPolicy> slips;
  std::vector<ManualItem> manual;
  std::optional<LatePolicy> late;

  [[nodiscard]] double manual_points() const {
    double points = 0;
    for (const ManualItem& item : manual) points += item.points;
    return points;
  }

  FIELDS(Rubric, total, slips, manual, late);
};

}  // namespace grader
