#pragma once

#include "model/suite.hpp"
#include "os/files.hpp"

namespace grader {

// A copy of a suite's `libraries`, which every compiler and program may read.
struct Libraries {
  // Empty if there are none.
  fs::path folder;
  // Within it.
  Strings names;
  // Where headers, modules and classes are looked for.
  Strings search_folders;
  std::string identity;

  // Whole paths.
  [[nodiscard]] Strings with_extension(const Strings& extensions) const;
  // The folders, and then the archives that have these extensions.
  [[nodiscard]] Strings search_path(const Strings& extensions) const;
};

Libraries copy_libraries(const Suite& suite, const fs::path& folder);

// Puts it first in a variable that lists places.
void add_to_path(Strings& environment, const std::string& variable, const std::string& place);

}  // namespace grader
