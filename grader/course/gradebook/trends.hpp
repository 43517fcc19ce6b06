#pragma once

#include "gradebook/gradebook.hpp"

namespace grader {

// What shows only over several assignments. None of it bears on a mark. Students and assignments are given
// by their places in the gradebook.

// They handed in none of the last two or more.
struct Lapse {
  std::size_t student = 0;
  std::size_t missed = 0;
};

// Each of their last two marks is well under the mean of their earlier ones, and the class's marks do not
// account for it.
struct Decline {
  std::size_t student = 0;
  double before = 0;
  double lately = 0;
};

struct LastingMistake {
  std::string kind;
  // How many made it in each assignment.
  std::vector<std::size_t> counts;
  // Those who made it in their latest work, and before that too.
  std::vector<std::size_t> students;
};

struct LastingPair {
  std::size_t a = 0;
  std::size_t b = 0;
  // By assignment, for two or more.
  std::map<std::size_t, AlikeWorks> alike;
};

// Each has the most telling first.
struct Trends {
  std::vector<Lapse> stopped;
  std::vector<Decline> falling;
  std::vector<LastingMistake> mistakes;
  std::vector<LastingPair> pairs;
};

Trends trends_in(const Gradebook& book);

}  // namespace grader
