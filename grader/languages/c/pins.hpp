#pragma once

#include "model/submission.hpp"
#include "model/tool.hpp"

namespace grader {

// What makes GCC 11 to 15, each distribution's build of them, and each processor treat a program alike.

#if defined(__aarch64__)
// A division by zero is made to raise SIGTRAP, which then stands for SIGFPE.
inline constexpr bool traps_for_division = true;
#else
inline constexpr bool traps_for_division = false;
#endif

// GCC only warns of these.
inline constexpr std::string_view clangs_leniency_in_c =
    "-Wno-unknown-warning-option -Wno-error=implicit-function-declaration -Wno-error=implicit-int "
    "-Wno-error=int-conversion -Wno-error=incompatible-pointer-types "
    "-Wno-error=incompatible-function-pointer-types -Wno-error=return-type -Wno-error=return-mismatch";

// They come before the suite's own flags, which can undo them.
Strings pinned_flags(const Tool& compiler, bool is_c, const Strings& own_flags, bool is_sanitized);

// The standard headers that a program which failed to build may have counted on, because those that it
// includes bring them along in some of those versions.
Strings headers_counted_on(const Submission& source, const std::string& log);

}  // namespace grader
