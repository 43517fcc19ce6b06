#pragma once

// A handout's sample runs, in which nothing marks what was typed. The reference tells: what it does not print
// was typed.

#include "examine/examiner.hpp"

namespace grader {

// A case like `like` for each run in the file, named after it. Titles and layout are passed over, and the
// cases have the reference's own spacing. It is an error if the reference prints anything else.
std::vector<Case> cases_from_sample_runs(Examiner& examiner, const Case& like, const fs::path& file,
                                         std::ostream& warnings);

}  // namespace grader
