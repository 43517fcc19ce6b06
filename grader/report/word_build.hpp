#pragma once

#include "model/evidence.hpp"

namespace grader {

// What came of a build, in words.

// The tools' own messages, after ours where we stopped them.
std::string log_of(const Built& built, const Evidence& evidence);
Strings notes_on_build(const Evidence& evidence);

// What follows "because".
std::string word(const OutOfReach& reason);

}  // namespace grader
