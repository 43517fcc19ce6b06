#pragma once

#include "model/submission.hpp"

namespace grader {

// The text of a program's strings, with their quotes, each on its own line. An escape or a format ends a
// line.
std::optional<std::string> own_words_of(const std::optional<Submission>& submission);

}  // namespace grader
