#pragma once

// Building snippets so that one fault costs only those that touch it. When all is well, that is one build.

#include "toolchain/toolchain.hpp"

namespace grader {

// By the id of each snippet. Under "" is the build with the most of them that succeeded, if any did.
using SnippetBuilds = std::map<std::string, std::shared_ptr<const Build>>;

// `functions` are those that must be the submission's own, as in Suite.
SnippetBuilds build_snippets(Submission source, const BuildOptions& options, const Strings& functions,
                             Workshop& workshop);

}  // namespace grader
