#pragma once

#include "model/evidence.hpp"
#include "model/suite.hpp"

namespace grader {

// What the machine kept the grader from doing as it usually does.
Strings notes_on_machine(const Evidence& evidence, const Suite& suite);

}  // namespace grader
