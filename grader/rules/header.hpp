#pragma once

#include "support/text.hpp"

namespace grader {

bool has_email_address(std::string_view text);

// Which of "name", "student ID" and "e-mail address" the comments at the top of a file lack.
Strings missing_from_header(std::string_view comments);

}  // namespace grader
