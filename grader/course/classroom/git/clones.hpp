#pragma once

#include "classroom/intake.hpp"

namespace grader {

// As take_in(), for a folder with one clone for each student.
Intake take_in_clones(const fs::path& path, const Suite& suite, const IntakeOptions& options);

// Whether most of the folders in it are clones.
bool is_a_folder_of_clones(const fs::path& path);

}  // namespace grader
