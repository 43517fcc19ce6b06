#pragma once

#include "os/files.hpp"
#include "report/class_reports.hpp"
#include "store/saved.hpp"

namespace grader {

// Writes one of our sheets. If someone has changed the one that is there, that is first moved aside.
std::optional<EditedSheet> replace_sheet(const fs::path& path, const std::string& bytes,
                                         const Manifest* earlier);

}  // namespace grader
