#pragma once

#include "source/tokens.hpp"

namespace grader {

std::string comments_at_top(const Tokens& tokens);

// Comments beyond the header that say something in words.
std::size_t count_comments(const Tokens& tokens, const Syntax& syntax = {});

}  // namespace grader
