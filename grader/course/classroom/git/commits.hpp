#pragma once

// One clone's commits, as a student's attempts.

#include <set>

#include "classroom/git/owners.hpp"
#include "classroom/git/reader.hpp"
#include "classroom/history.hpp"

namespace grader {

struct ReadClone {
  CloneOwner owner;
  Clone clone;
  // One for each of its files.
  std::vector<Entry> entries;
  // Source in its folder that the latest commit lacks, or has otherwise.
  Strings uncommitted;
};

// What the class was given to start from.
struct Starter {
  std::set<std::string> commits;
  Strings texts;
};

// Never empty. The intake lends its spool, and is otherwise left as it was.
History attempts_in_clone(const ReadClone& read, const Suite& suite, const Starter& starter, Intake& intake);

}  // namespace grader
