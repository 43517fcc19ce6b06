#pragma once

#include "suite/import/import.hpp"

namespace grader {

// Makes the latest case take what any one of these `output` values takes in VPL.
void expect_as_vpl_does(const Strings& outputs, Import& import);

}  // namespace grader
