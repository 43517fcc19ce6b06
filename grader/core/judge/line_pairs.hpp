#pragma once

#include "model/comparison.hpp"
#include "model/transcript.hpp"

namespace grader {

// For each line that was printed, the expected line that it stands for, if any. As many as can be are paired
// with one that they match. Of the rest, those that are much alike are paired too.
std::vector<std::optional<std::size_t>> pair_lines(const std::vector<Expectation>& expected,
                                                   const Strings& printed, const Comparison& comparison);

}  // namespace grader
