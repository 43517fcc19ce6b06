#pragma once

#include <functional>
#include <set>

#include "similarity/likeness.hpp"

namespace grader {

struct ClassPrograms {
  std::size_t count = 0;
  // From any thread.
  std::function<Listing(std::size_t)> listing_of;
  // One for each, or none if they have not been run.
  std::vector<const Brief*> briefs;
  // Those of whose work some could not be read.
  std::set<std::size_t> unread;
};

// Compares a class with itself and with older programs. `given` is the text of each file that all students
// had.
Resemblances compare_programs(const ClassPrograms& students, const std::vector<OlderProgram>& older,
                              const Strings& given, unsigned jobs);

}  // namespace grader
