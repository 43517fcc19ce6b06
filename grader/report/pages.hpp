#pragma once

#include "report/result.hpp"
#include "report/word_fault.hpp"

namespace grader {

// HTML, from the Mustache templates in pages/.

// One result as a piece of a page. For a student, hidden cases are not even named.
std::string result_html(const Result& result, const Strings& facts, Audience audience);

std::string feedback_page(const std::string& title, const std::string& body, const std::string& suite);
bool is_feedback_page(std::string_view page);

// The overview is its start, any number of blocks of JSON for its script to read, and its end.
std::string overview_start(const std::string& suite);
std::string overview_block(const std::string& id, const std::string& json);
std::string overview_end();

// A file of pages/, embedded at build time.
std::string_view page_file(std::string_view name);

}  // namespace grader
