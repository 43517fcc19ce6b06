#pragma once

#include "model/suite.hpp"

namespace grader {

// An error if a folder that students are given whole, as a starter, provided files or a public case's player,
// holds the reference or the suite itself.
void require_secrets_apart(const Suite& suite);

}  // namespace grader
