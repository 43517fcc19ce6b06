#pragma once

#include "compile/debug_info.hpp"
#include "grade/subject.hpp"

namespace grader {

struct SanitizerFinding {
  std::string sentence;
  std::optional<Place> place;
};

// What a sanitized build writes to stderr on a case. Nothing if it cannot be built, or run under `ulimit -v`.
std::string sanitizer_report(Subject& sanitized, const Case& wanted);

// Reads what AddressSanitizer, UBSan or the C++ library's assertions wrote to stderr.
std::optional<SanitizerFinding> read_sanitizer_report(const std::string& errors, const DebugInfo& debug,
                                                      const Submission& submission);

}  // namespace grader
