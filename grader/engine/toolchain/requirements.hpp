#pragma once

#include "model/suite.hpp"
#include "toolchain/workshop.hpp"

namespace grader {

// An error if this machine falls short of the suite's `requires`.
void require_fit_machine(const Suite& suite, Workshop& workshop);

}  // namespace grader
