#pragma once

#include "classroom/intake.hpp"
#include "store/results_folder.hpp"

namespace grader {

// Adds the students of the folder's last run whom the download lacks, with the programs that were graded
// then. Returns their names.
Strings carry_over(Intake& intake, const Manifest& earlier, const ResultsFolder& folder);

}  // namespace grader
