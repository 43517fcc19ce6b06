#pragma once

#include "model/suite.hpp"

namespace grader {

// A file is known by its own name, and those of a folder by their names inside it.
FileSet contents_of(const Strings& paths);

// Reads the provided files, the tests and the wrong programs, and finds the libraries' files.
void read_project_files(Suite& suite);

}  // namespace grader
