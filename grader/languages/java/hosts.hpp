#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

// Virtual machines that are started once for many runs: of a program, and of javac.

// With these, javac runs no code that it is given, and takes no paths from its launcher.
inline constexpr std::string_view javacs_usual_paths = "-proc:none -cp .{libraries} -d .";
inline bool has_javacs_usual_paths(const Language& language) {
  return contains(join(language.build, " "), javacs_usual_paths);
}

// Its command must end with the class path and the class.
void offer_a_host(Build& build, const Submission& source, Workshop& workshop);

void keep_javac_warm(Program& javac, const Language& language, const FileSet& files, Workshop& workshop);

}  // namespace grader
