#pragma once

#include "mark/doubt.hpp"

namespace grader {

// Why a case has no verdict, and what to do. `count` is how many have none.
std::string word_doubt(const Case& wanted, const Evidence& evidence, std::size_t count);
// The same for a student whose work someone else grades: no remedies, since they have none at hand.
std::string word_doubt_for_student(const Case& wanted, const Evidence& evidence);

}  // namespace grader
