#pragma once

#include "model/evidence.hpp"
#include "model/suite.hpp"

namespace grader {

// What there would be if the suite had no hidden case. What is made from these alone cannot tell of one.

Suite public_part(Suite suite);
// `suite` is a public part already. The probes are left behind.
Evidence public_part(const Evidence& evidence, const Suite& suite);

}  // namespace grader
