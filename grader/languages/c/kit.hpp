#pragma once

#include "languages/c/shortcuts.hpp"

namespace grader {

// Links the suite's libraries. Their sources go into an archive, so a program gets only those that it needs.
void link_libraries(Compilation& job, const Strings& defines, Workshop& workshop);

}  // namespace grader
