#pragma once

#include "mark/doubt.hpp"

namespace grader {

// Why a case has no verdict, and what to do. `count` is how many have none.
std::string word_doubt(const Case& wanted, const Evidence& evidence, std::size_t count);

}  // namespace grader
