#pragma once

#include <optional>

#include "text/paths.hpp"

namespace grader {

inline constexpr std::string_view host_class = "grader_support/GraderHost";

// A build's classes as GraderHost.java runs them. Nothing unless all that they use of Java's library is known
// to leave no trace in the virtual machine, and to act alike in one that has run other programs. `ours` are
// trusted to.
std::optional<FileSet> isolated_classes(const FileSet& built, const Strings& ours);

// An object's own hash, a stack trace or a variable's number, all of which are otherwise in the host.
bool shows_the_host(const std::string& written);

}  // namespace grader
