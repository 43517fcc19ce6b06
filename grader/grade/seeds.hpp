#pragma once

#include "grade/trace.hpp"
#include "judge/matcher.hpp"

namespace grader {

struct SeedFault {
  std::string title;
  std::string message;
  // The student's call that is to be mended, if it is not a missing one.
  const TraceEvent* call = nullptr;
};

// Whether the two programs had been given different random numbers by the time their outputs parted, and why.
std::optional<SeedFault> compare_seeding(const Trace& reference, const Trace& candidate, Position divergence,
                                         long long clock);

}  // namespace grader
