#pragma once

// Finding a program's source files on disk.

#include "model/language.hpp"
#include "model/submission.hpp"
#include "model/suite.hpp"
#include "os/files.hpp"
#include "text/error.hpp"
#include "text/paths.hpp"

namespace grader {

// Whether it is the suite's reference, or one of its files.
bool is_secret(const Suite& suite, const fs::path& path);

// The headers and modules beside a file that it names, and those that they name.
void add_neighbours(const Suite& suite, const Language& language, const fs::path& folder,
                    const std::string& name, FileSet& files);

// What was named holds no source.
class NoSource : public Error {
 public:
  explicit NoSource(const std::string& what_is_wrong)
      : Error(what_is_wrong + "; to run anything else, write `-- COMMAND`"), problem(what_is_wrong) {}

  std::string problem;
};

// From source files, or one folder.
Submission read_sources(const Suite& suite, const std::vector<fs::path>& paths);

}  // namespace grader
