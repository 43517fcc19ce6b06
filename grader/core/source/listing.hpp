#pragma once

#include "model/student_report.hpp"
#include "model/submission.hpp"

namespace grader {

// `asked` are the files that the suite names, which count as used whether or not the program needs them.
Listing listing_of(const Submission& submission, const Strings& asked);

// The same for the same program, in whichever code page it was read.
std::string digest_of_code(const Listing& listing);

}  // namespace grader
