#pragma once

// New arguments for a suite's calls, from the reference's parameter types, the stated ranges and the
// examples.

#include <set>

#include "model/submission.hpp"
#include "model/suite.hpp"

namespace grader {

// Up to `count` cases like the models, each with a call that none of those has, the shortest first. They
// expect nothing yet. `constants` are the numbers in the reference's source.
std::vector<Case> new_calls(const std::vector<Case>& models, const Submission& reference,
                            const std::set<long long>& constants, std::uint64_t seed, std::size_t count);

}  // namespace grader
