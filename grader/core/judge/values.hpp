#pragma once

#include "model/comparison.hpp"
#include "model/value.hpp"

namespace grader {

bool same_value(const Value& wanted, const Value& got, const Comparison& comparison);

// YAML cannot say everything, such as that a list is a set. This takes the types from the reference's value.
Value typed_like(Value written, const Value& model);

}  // namespace grader
