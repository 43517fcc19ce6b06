#pragma once

#include <vector>

#include "os/fd.hpp"
#include "os/files.hpp"

namespace grader {

// What a sandboxed process may reach besides the system's own libraries and tools.
struct FileAccess {
  fs::path scratch;
  std::vector<fs::path> readable;
  std::vector<fs::path> listable;
  // Kept closed even when they lie inside a readable folder.
  std::vector<fs::path> secrets;

  // A file that is named outright is the program's own, even if it is the reference.
  [[nodiscard]] bool is_own_file(const fs::path& path) const;
};

const std::vector<fs::path>& system_files();

Fd make_ruleset(const FileAccess& access, int landlock_version);

}  // namespace grader
