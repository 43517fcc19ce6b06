#pragma once

#include "classroom/git/commits.hpp"

namespace grader {

// The ids of the commits that staff made for students to start from.
std::set<std::string> commits_of_the_starter(const std::vector<ReadClone>& clones);

}  // namespace grader
