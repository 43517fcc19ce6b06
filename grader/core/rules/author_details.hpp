#pragma once

#include "text/strings.hpp"

namespace grader {

bool has_email_address(std::string_view text);

// Which of "name", "student ID" and "e-mail address" the comments at the top of a file lack.
// `task_words` are taken for nobody's name.
Strings missing_from_header(std::string_view comments, const Strings& task_words = {});

}  // namespace grader
