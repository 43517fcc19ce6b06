#pragma once

#include "source/tokens.hpp"

namespace grader {

// Which of "name", "student ID" and "e-mail address" the comments at the top of a file lack.
Strings missing_from_header(const Tokens& tokens);

// Comments beyond the header that say something in words.
std::size_t count_comments(const Tokens& tokens);

}  // namespace grader
