#pragma once

#include "compile/debug_info.hpp"

namespace grader {

struct SanitizerFinding {
  std::string sentence;
  std::optional<Place> place;
};

// Reads what AddressSanitizer, UBSan or the C++ library's assertions wrote to stderr.
std::optional<SanitizerFinding> read_sanitizer_report(const std::string& errors, const DebugInfo& debug,
                                                      const Submission& submission);

}  // namespace grader
