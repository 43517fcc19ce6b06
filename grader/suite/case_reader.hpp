#pragma once

#include "suite/suite.hpp"

namespace grader {

// The keys that a case may set, and that a file may set for all of its cases.
const Strings& inherited_keys();
void read_inherited(const Node& map, Case& target);
Case read_case(const Node& map, const Case& defaults);

}  // namespace grader
