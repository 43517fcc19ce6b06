#pragma once

#include <string>

namespace grader {

// The symbol itself, if it is not mangled.
std::string demangled(const std::string& symbol);

}  // namespace grader
