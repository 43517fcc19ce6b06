#pragma once

#include "support/text.hpp"

namespace grader {

// A source file as the compiler should see it, however an editor saved it. Lines keep their numbers.
// What had to be done is added to `notes`.
std::string normalise_source(std::string_view bytes, bool like_c, Strings& notes);

}  // namespace grader
