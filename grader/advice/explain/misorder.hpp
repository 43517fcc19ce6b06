#pragma once

#include "explain/fault.hpp"
#include "judge/order.hpp"

namespace grader {

// The fault behind a break that the judge found.
Fault fault_from(const OrderBreak& broken, const Case& wanted, const Transcript& actual);

// A read too many or too few before the output first differs, from which that difference may follow.
std::optional<Fault> misread_before(const Fault& first, const Case& wanted, const Transcript& actual,
                                    const Matcher& matcher);

}  // namespace grader
