#pragma once

#include "model/comparison.hpp"
#include "model/value.hpp"

namespace grader {

// From the worst to the best. docs/functions-and-classes.md has the table.
enum class Agreement { no, other_fields, rounding, yes };

Agreement compare_values(const Value& wanted, const Value& got, const Comparison& comparison);

inline bool same_value(const Value& wanted, const Value& got, const Comparison& comparison) {
  return compare_values(wanted, got, comparison) == Agreement::yes;
}

// YAML cannot say everything, such as that a list is a set. This takes the types from the reference's value.
Value typed_like(Value written, const Value& model);

}  // namespace grader
