#pragma once

#include "model/suite.hpp"
#include "os/files.hpp"
#include "suite/files.hpp"

namespace grader {

// Suites on disk.

Files files_on_disk();

bool holds_a_suite(const fs::path& folder);

// Takes a folder, a YAML file, or the name of a bundled suite. It may have no cases yet.
// If it has tests of its own, they become cases only in a second reading, which is given them as listed.
Suite read_suite_files(const std::string& given, const Languages& bundled, std::vector<TestSet> listed = {});

Suite with_rubric_file(Suite suite, const std::string& path);

// The instant of the rubric's deadline, if it has one.
std::optional<long long> deadline_of(const Rubric& rubric);

// An error for a suite that came with the grader.
void require_editable(const Suite& suite);

// Adds cases to the suite's one file, or to the file of this name in its folder. Returns the file.
std::string save_cases(const Suite& suite, const std::vector<Case>& cases, const std::string& file_name);

// The files of a suite that no candidate may read.
std::vector<fs::path> secrets_of(const Suite& suite);

}  // namespace grader
