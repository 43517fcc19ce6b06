#pragma once

#include "model/submission.hpp"
#include "model/suite.hpp"
#include "toolchain/workshop.hpp"

namespace grader {

// The text of an autograder's toolchain.txt, from which scripts/setup.sh installs. It also has the suite
// require what it was proved with, of each language that the task is in, unless the suite says otherwise.
std::string record_toolchain(Suite& suite, const Submission* reference, Workshop& workshop);

}  // namespace grader
