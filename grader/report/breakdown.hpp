#pragma once

#include "mark/marks.hpp"
#include "model/student_report.hpp"

namespace grader {

// One step of a mark, in words.
struct Reason {
  // As adjustments.csv names it, where it can be decided.
  std::string item;
  double points = 0;
  std::string reason;
  // What a student reads instead, if that gives away something of a hidden case.
  std::string veiled;
  // It is what some of the cases earned, and nothing else.
  bool is_for_cases = false;
  // The points as people see them, which add up to the mark as they see it.
  long long hundredths = 0;
};

using Breakdown = std::vector<Reason>;

Breakdown breakdown_of(const Marks& marks, const Suite& suite, const Grounds& grounds,
                       const std::vector<Label>& labels, const Lateness& lateness = {});

Breakdown without_hidden(Breakdown breakdown);

// What cases earned has no sign, and all else has one.
std::string points_text(const Reason& reason);

// "+2", "-0.5"
std::string signed_text(double points);

}  // namespace grader
