#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace grader {

// Times are seconds since 1970. When the clocks go back, an hour comes twice. parse_time(), which reads
// deadlines, takes the second, and the others the first, so that the doubt costs no student anything.

// For a time on this machine's clocks, written "2025-03-04 21:05:09". Nothing if there is no such date.
std::optional<long long> from_local_time(const std::string& text);

// For a date as people and spreadsheets write it, with an optional time and offset. It means the last second
// of that day or minute. The error says what is wrong with it, after `subject`.
long long parse_time(const std::string& text, const std::string& subject);
// The same, with nothing in place of the error.
std::optional<long long> time_in(const std::string& text);

// As from_local_time() takes it.
std::string local_time_text(long long time);

// Each moment in this stretch at which the machine's clocks change, and the seconds by which they go forward.
std::vector<std::pair<long long, long long>> clock_changes(long long from, long long to);

}  // namespace grader
