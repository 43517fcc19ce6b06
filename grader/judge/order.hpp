#pragma once

#include "judge/diagnosis.hpp"
#include "suite/suite.hpp"

// Whether each line was asked for at the right point of the output.
namespace grader {

// With output that matches: each stretch between two typed lines must match by itself.
std::optional<Fault> check_order(const Case& wanted, const Transcript& actual, const Matcher& matcher);

// With slips in the output, a line need only be asked for near its place.
std::optional<Fault> check_order_roughly(const Case& wanted, const Transcript& actual, const Matcher& matcher,
                                         const Diagnosis& diagnosis);

// A read too many or too few before the output first differs, from which that difference may follow.
std::optional<Fault> check_order_before(const Case& wanted, const Transcript& actual, const Matcher& matcher,
                                        const Fault& first);

}  // namespace grader
