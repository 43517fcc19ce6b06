#pragma once

#include "text/strings.hpp"

namespace grader {

// Sentences put code between backticks, as a terminal shows it. A page sets it in another type instead.

// Text and code by turns, text first. A backtick in what the sentence quotes is the program's own, and stays.
Strings text_and_code(std::string_view sentence);

std::string escaped_html(std::string_view text);
// With what is invisible made visible too.
std::string prose_html(std::string_view sentence);

}  // namespace grader
