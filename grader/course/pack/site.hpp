#pragma once

#include "model/suite.hpp"
#include "toolchain/workshop.hpp"

namespace grader {

// An error, with its remedy, unless the web parts have been built, and from the same source as this grader.
void require_web_parts();

// Writes a static site that checks programs against the suite's public cases, which must have been completed.
// It returns what the site does otherwise than `check`, a sentence each.
Strings write_site(const Suite& suite, Workshop& workshop, const fs::path& out);

}  // namespace grader
