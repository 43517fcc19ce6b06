#pragma once

#include "classroom/intake.hpp"
#include "store/results_folder.hpp"

namespace grader {

// The students whom the download lacks, and those of whom it lacks an attempt.
struct CarriedOver {
  Strings students;
  Strings attempts_of;
};

// Adds what the folder's last run had and the download lacks, with the programs that were graded then.
CarriedOver carry_over(Intake& intake, const Manifest& earlier, const ResultsFolder& folder);

}  // namespace grader
