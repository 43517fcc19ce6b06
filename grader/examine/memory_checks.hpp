#pragma once

#include "examine/examiner.hpp"

namespace grader {

// Runs each case that came to its own end again, under the memory checker.
void add_memory_checks(Evidence& evidence, const Subject& subject, const Suite& suite,
                       const Examination& how);

}  // namespace grader
