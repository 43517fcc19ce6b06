#pragma once

#include "gradebook/gradebook.hpp"

namespace grader {

// Fills in `may_be`, for students whose names are alike and who never both handed in a program. Names that
// differ only in their capitals are in doubt even then.
void find_namesakes(Gradebook& book);

}  // namespace grader
