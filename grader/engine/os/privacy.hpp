#pragma once

// A private folder is its owner's alone, or its group's too where the folder above is shared on purpose.

#include <sys/stat.h>

#include "os/files.hpp"

namespace grader {

// Of a link itself. All zero if there is no such file.
struct stat status_at(const fs::path& path);

// With any that are missing above it. One that exists is given the rights of a new one.
void make_private_folder(const fs::path& folder);

// Closes it and all that it holds to everyone else, as far as we may. One that its owner has closed to the
// group stays so.
void keep_private(const fs::path& folder);

bool is_open_to_everyone(const fs::path& folder);

}  // namespace grader
