#pragma once

#include "languages/c/shortcuts.hpp"

namespace grader {

// Changes a job so that Clang takes what its log complains of and GCC accepts. False if there is nothing of
// the kind.
bool allow_what_gcc_allows(Compilation& job, const std::string& log);

}  // namespace grader
