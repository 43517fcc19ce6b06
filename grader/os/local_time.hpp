#pragma once

#include <optional>
#include <string>

namespace grader {

// Seconds since 1970 for a time on this machine's clocks, written "2025-03-04 21:05:09". Nothing if there is
// no such date.
std::optional<long long> from_local_time(const std::string& text);

}  // namespace grader
