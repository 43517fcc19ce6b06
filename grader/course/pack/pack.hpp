#pragma once

#include "model/suite.hpp"
#include "toolchain/workshop.hpp"

namespace grader {

enum class PackKind { student, gradescope };

// The suite as a pack holds it: it gives any program the same verdicts, and needs no reference to do so. Its
// cases must have been completed.
Suite suite_for_pack(PackKind kind, Suite suite);

// Writes an archive with the suite, a script that runs it, and this grader with the libraries that it needs.
// What a student pack does otherwise than the suite, a sentence each.
Strings differences_of_student_pack(const Suite& suite);

void write_pack(PackKind kind, const Suite& suite, Workshop& workshop, const fs::path& out);

}  // namespace grader
