#pragma once

#include "suite/suite.hpp"

namespace grader {

enum class PackKind { student, gradescope };

// Writes an archive with the suite, a script that runs it, and this grader with the libraries that it needs.
// The suite's cases must have been completed.
void write_pack(PackKind kind, Suite suite, const fs::path& out);

}  // namespace grader
