#pragma once

#include "languages/c/shortcuts.hpp"
#include "toolchain/toolchain.hpp"

namespace grader {

// C++'s <random>.

inline constexpr const char* engines_header = "grader_driver_random.h";

// Puts random.h before a program that needs it.
void steer_engines(Compilation& job, const Submission& source, const BuildOptions& options);

// The first engine or shuffle that the source names, if any.
std::string engine_in(const Submission& source);

// A use of <random> that no list can steer.
std::optional<OutOfReach> unsteerable_in(const Submission& source);

}  // namespace grader
