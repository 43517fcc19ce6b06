#pragma once

// Asks grader-git about a clone.

#include "classroom/archive.hpp"
#include "classroom/git/clone.hpp"

namespace grader {

// Where a clone, which may be bare, keeps its history. Empty for a folder that is no clone. No link is
// followed.
fs::path git_folder_of(const fs::path& folder);

// Whatever is wrong with the clone is its `refusal`. `named` has the ids, or their starts, of further
// commits.
Clone read_clone(const fs::path& folder, const Strings& named);

// One for each of the clone's `files`, under its path.
std::vector<Entry> entries_of_clone(const fs::path& folder, const Clone& clone, const ReadOptions& options,
                                    Spool& spool);

}  // namespace grader
