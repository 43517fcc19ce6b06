#pragma once

#include "model/suite.hpp"
#include "os/files.hpp"
#include "store/saved.hpp"

namespace grader {

// From a download, a results folder, one source file, or a folder with programs at any depth.
OlderPrograms older_programs_in(const fs::path& path, const Suite& suite, const std::string& charset);

}  // namespace grader
