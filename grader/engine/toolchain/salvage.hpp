#pragma once

// Building snippets so that one fault costs only those that touch it. When all is well, that is one build.

#include "toolchain/toolchain.hpp"

namespace grader {

// By the id of each snippet. Under "" is the build with the most of them that succeeded, if any did.
using SnippetBuilds = std::map<std::string, std::shared_ptr<const Build>>;

// What may be tried on a source once it has failed to build. These are guesses, which this folder cannot make
// itself. See sketch/rescue.hpp.
struct Rescue {
  std::function<bool(Submission&)> make_room;
  bool (*remove_definition_at)(Submission&, const Diagnostic&) = nullptr;
  bool (*needs_file)(const Submission&, const Snippet&, const std::string& file) = nullptr;
};

SnippetBuilds build_snippets(Submission source, const BuildOptions& options, const Rescue& rescue,
                             Workshop& workshop);

}  // namespace grader
