#pragma once

#include "model/submission.hpp"

namespace grader {

// The student's own files that a source may include or import, as it names them.
Strings files_named_in(const std::string& name, std::string_view text, const Language& language);

// These units, and the submission's files that they include, however indirectly.
Strings with_included_files(const Submission& submission, Strings units);

// The word by which a source makes random numbers that we cannot supply, if it does.
std::optional<std::string> own_random_in(const Language& language, std::string_view text);

}  // namespace grader
