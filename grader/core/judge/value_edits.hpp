#pragma once

#include "model/comparison.hpp"
#include "model/value.hpp"

namespace grader {

// A class's own equality needs both objects in one process. These edits let a driver turn a copy of the value
// that is wanted into the one that was got. Each is a line with tabs between: `copy`, `unknown`, `text` and
// its bytes in hexadecimal, or `literal` and a number or a truth; then the fields and indexes that lead
// there. Nothing if the two differ outside any object.
std::optional<std::string> edits_between(const Value& wanted, const Value& got, const Comparison& comparison);

}  // namespace grader
