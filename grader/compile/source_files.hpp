#pragma once

#include "source/submission.hpp"

// Finding a program's source files on disk.
namespace grader {

// Whether it is the suite's reference, or one of its files.
bool is_secret(const Suite& suite, const fs::path& path);

// The headers and modules beside a file that it names, and those that they name.
void add_neighbours(const Suite& suite, const Language& language, const fs::path& folder,
                    const std::string& name, FileSet& files);

// From source files, or one folder.
Submission read_sources(const Suite& suite, const std::vector<fs::path>& paths);

}  // namespace grader
