#pragma once

#include <functional>

#include "model/comparison.hpp"
#include "model/transcript.hpp"
#include "model/value.hpp"

namespace grader {

// A class's own equality needs both objects in one process. So a driver is asked whether the value that is
// wanted equals a copy of it with some edits. Each is a line with tabs between: `copy`, `unknown`, `text` and
// its bytes in hexadecimal, or `literal` and a number or a truth; then the fields and indexes that lead
// there. After the line `versus`, the copy so far is compared with a fresh one.
using AskEquality = std::function<bool(const std::string& edits)>;

// For values that are not the same as they are written. It is unknown if equality holds only by passing over
// a field that differs: that may be a cache, or the very thing to be worked out.
OwnEquality own_equality(const Value& wanted, const Value& got, const Comparison& comparison,
                         const AskEquality& ask);

}  // namespace grader
