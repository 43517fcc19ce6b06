#pragma once

#include "explain/inquiry.hpp"

namespace grader {

// The mistake looks like a slip in the text, but the text of the source is not to blame: no literal holds it,
// or the same statement is right at other times.
bool only_looks_textual(const Mistake& mistake, const Inquiry& inquiry);

// Whether a case has this row in its expected output, so that printing it can be right.
bool is_due_somewhere(std::string_view row, const Mistake& mistake, const Inquiry& inquiry);

}  // namespace grader
