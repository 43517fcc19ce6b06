#pragma once

#include "gradebook/plan.hpp"

namespace grader {

// What a term takes from one results folder.

// A piece of work as `batch` would mark it against one deadline.
struct DatedMark {
  // Nothing while it waits for a person.
  std::optional<double> score;
  // What for, as a sentence.
  std::string waits_for;
  // The deadline, if the term has moved it.
  std::string moved_to;
  std::size_t days_late = 0;
  bool has_program = true;
  bool is_overridden = false;
  // Such as "a wrong number".
  Strings kinds_of_mistake;
};

struct HandedWork {
  Handin handin;
  // With the student's extra days, and then with one late day more each time, for as long as it is late.
  std::vector<DatedMark> by_late_days;
  // The final mark in the results folder, if extra days moved the deadline.
  std::optional<double> without_extra_days;
  // The items that were decided for another program.
  Strings stale;
};

// By their places in the works.
struct AlikeWorks {
  std::size_t a = 0;
  std::size_t b = 0;
  double score = 0;
};

struct MarkedAssignment {
  PlannedAssignment planned;
  double max_score = 0;
  // As its roll has them.
  std::string lms;
  bool is_by_user_name = false;
  // The whole class's, and the same as text.
  std::optional<Instant> due;
  std::string due_text;
  std::vector<HandedWork> works;
  // Those that are more alike than is ordinary.
  std::vector<AlikeWorks> alike;
  // Sentences on what the folder leaves open.
  Strings remarks;
};

using MarkedAssignments = std::vector<MarkedAssignment>;

}  // namespace grader
