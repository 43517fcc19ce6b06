#pragma once

#include "explain/blunder.hpp"

namespace grader {

// The first error at the line to change, and a few more that do not follow from it. Empty if the first is not
// in the student's own files.
std::vector<BuildError> build_errors_of(const Built& built, const Submission& submission);

// The parts of that. Each gives nothing for an error of another kind.
std::optional<Blunder> syntax_blunder(const Diagnostic& error, const Place& place,
                                      const Submission& submission);
std::optional<Blunder> naming_blunder(const Diagnostic& error, const Place& place,
                                      const Submission& submission);
std::optional<Blunder> linking_blunder(const Diagnostic& error, const Strings& units,
                                       const Submission& submission);

}  // namespace grader
