#pragma once

// The HTML of an LMS's text boxes.

#include <string>

namespace grader {

// What it shows, with its lines and their indentation. Both are UTF-8.
std::string text_of_html(const std::string& html);

// One line of ASCII, which a sheet in any encoding can hold.
std::string html_of_text(std::string_view text);

}  // namespace grader
