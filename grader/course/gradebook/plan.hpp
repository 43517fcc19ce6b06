#pragma once

#include <map>

#include "model/roll.hpp"
#include "suite/document.hpp"

namespace grader {

// What term.yaml says.

struct PlannedAssignment {
  std::string name;
  // As it was written.
  std::string results;
  double weight = 1;
  // "term.yaml:4"
  std::string place;
};

// What holds for one student all term.
struct Arrangement {
  // Their other names, and those of other people whom they could be taken for.
  Strings also;
  Strings is_not;
  // Names of assignments.
  Strings excused;
  std::size_t extra_days = 0;
  std::string place;
};

struct TermPlan {
  std::string name = "Term";
  std::size_t late_days = 0;
  std::size_t drop_lowest = 0;
  bool goes_by_full_name = false;
  std::vector<PlannedAssignment> assignments;
  std::map<std::string, Arrangement> arrangements;
  // By each name under an `also`.
  std::map<std::string, std::string> main_names;

  // The name that the work is under, and the student whose name that is.
  [[nodiscard]] const std::string& name_on(const Handin& handin) const;
  [[nodiscard]] const std::string& student_called(const std::string& any_name) const;
  [[nodiscard]] const Arrangement& arrangement_for(const std::string& student) const;
};

TermPlan read_term_plan(const Node& root);

}  // namespace grader
