#pragma once

#include "classroom/intake.hpp"
#include "store/results_folder.hpp"

namespace grader {

// The students whom the download lacks, and those of whom it lacks an attempt.
struct CarriedOver {
  Strings students;
  Strings attempts_of;
  // Those of the latter whose latest attempt it lacks.
  Strings latest_of;
};

// Adds what the folder's last run had and the download lacks, with the programs that were graded then.
CarriedOver carry_over(Intake& intake, Manifest earlier, const ResultsFolder& folder, const Suite& suite,
                       bool trusts_file_times);

// It is an error if the folder has a later attempt of someone's than this roll, which is to replace its own.
void require_no_later_attempts(const Roll& roll, const ResultsFolder& folder);

}  // namespace grader
