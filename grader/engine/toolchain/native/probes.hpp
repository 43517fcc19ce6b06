#pragma once

#include <map>

#include "toolchain/toolchain.hpp"

namespace grader {

// Reading what the shim, the sanitizers and the coverage hook wrote. A program can write the same files, so
// nothing in them is trusted to be well formed.

std::vector<Event> read_shim_trace(std::string_view log, const Build& build);

// From what AddressSanitizer, UBSan or the C++ library's assertions wrote to stderr.
std::optional<Misuse> read_sanitizer_report(const std::string& errors, const Build& build);

std::map<Place, bool> read_coverage_marks(std::string_view marks, const Build& build);

}  // namespace grader
