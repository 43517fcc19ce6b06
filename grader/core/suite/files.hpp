#pragma once

#include <functional>

#include "text/paths.hpp"
#include "text/strings.hpp"

namespace grader {

// The files that a suite or an import refers to. The caller does the reading.
struct Files {
  // An Error if it cannot be read.
  std::function<std::string(const std::string& path)> read;
  // The one true name of a file or folder, if there is such a one.
  std::function<std::optional<std::string>(const std::string& path)> find;
  // The paths in a folder, with "2" before "10". Nothing for what is no folder.
  std::function<std::optional<Strings>(const std::string& path)> list;
};

// These and no others.
Files files_in_memory(const FileSet& files);

}  // namespace grader
