#pragma once

#include "model/suite.hpp"
#include "suite/document.hpp"
#include "suite/files.hpp"

namespace grader {

// The first document has the settings. `suite` brings what they may change: a name, and the bundled
// languages.
Suite read_suite(const std::vector<Node>& documents, Suite suite, const Files& files);

// The suite, with each key of a rubric file in place of its own.
Suite with_rubric(const Node& root, Suite suite);

}  // namespace grader
