#pragma once

#include "report/class_reports.hpp"
#include "store/results_folder.hpp"

namespace grader {

// Writes one of our sheets. If someone has changed the one that is there, that is first moved aside.
std::optional<EditedSheet> replace_sheet(const ResultsFolder& folder, const std::string& name,
                                         const std::string& bytes, const Manifest* earlier);

// "grades.edited-1.csv", or the next number that is free.
fs::path name_aside(const fs::path& path, std::string_view why);

}  // namespace grader
