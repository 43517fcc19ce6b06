#pragma once

#include "toolchain/toolchain.hpp"

namespace grader {

// Of a run's stderr, what a sanitizer wrote.
std::string sanitizers_part(const std::string& all_errors);
// It has a place only if the report names a line.
std::optional<Misuse> misuse_in(const std::string& all_errors, const Build& build);

}  // namespace grader
