#pragma once

#include "model/suite.hpp"

namespace grader {

// Once all files are read: refuses groups that cannot work, and shares out their points.
void settle_groups(Suite& suite);

}  // namespace grader
