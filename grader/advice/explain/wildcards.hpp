#pragma once

// A hole that takes any text also takes a wrong answer, so that the comparison stops in the wrong place.

#include "explain/fault.hpp"
#include "judge/matcher.hpp"

namespace grader {

// Where the text after such a hole parts from the output that was most likely meant for it. The two sides
// are in step at `agreed`, and the comparison stopped `at`, which is given back if nothing is better.
Position past_a_wildcard(const Expectation& expected, const Transcript& actual, const Matcher& matcher,
                         Position agreed, Position at);

// For a pattern that follows such a hole, and so was looked for everywhere.
std::optional<Fault> failed_search(const Expectation& expected, const Transcript& actual, Position at);

}  // namespace grader
