#pragma once

#include "model/submission.hpp"

namespace grader {

// The first call in a C or C++ program of which one argument may change what another gives. GCC works them
// out from the right, and Clang from the left. It goes by tokens, so it only casts doubt.
std::optional<Place> where_the_order_of_arguments_matters(const Submission& source);

}  // namespace grader
