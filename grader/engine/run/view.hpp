#pragma once

#include "run/file_access.hpp"

namespace grader {

// For a kernel without Landlock: the steps of protocol::ViewStep that give a program a file system of its
// own, built on the empty folder `root`, with nothing in it but what the program may reach.
Strings plan_view(const FileAccess& access, const fs::path& root);

}  // namespace grader
