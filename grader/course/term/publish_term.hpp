#pragma once

#include "classroom/roster.hpp"
#include "os/files.hpp"

namespace grader {

// Reads a term's file and its results folders, and writes gradebook.csv, term.json, index.html and the
// roster. It returns a few lines for the instructor.
std::string publish_term(const fs::path& file, const fs::path& out, const std::optional<RosterFile>& roster,
                         unsigned jobs);

}  // namespace grader
