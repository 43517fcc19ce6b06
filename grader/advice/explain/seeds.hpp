#pragma once

#include "explain/fault.hpp"
#include "model/probe.hpp"

namespace grader {

struct SeedFault {
  WrongSeed what;
  // The student's call that is to be mended, if it is not a missing one.
  const Event* call = nullptr;
};

// Whether the two programs had been given different random numbers by the time their outputs parted, and why.
std::optional<SeedFault> compare_seeding(const Probe& reference, const Probe& candidate, Position divergence,
                                         long long clock);

}  // namespace grader
