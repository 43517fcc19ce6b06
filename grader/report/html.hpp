#pragma once

#include "report/json.hpp"

namespace grader {

enum class Audience { student, instructor };

// One result as a piece of a page. For a student, hidden cases are not even named.
std::string result_html(const Result& result, const Strings& facts, Audience audience);

std::string feedback_page(const std::string& title, const std::string& body, const std::string& suite);
bool is_feedback_page(std::string_view page);

// `details_of` gives each student's result_html() in turn.
void write_overview_page(const Sink& write, const Json& data, std::size_t students,
                         const std::function<std::string(std::size_t)>& details_of);

// The files in pages/, embedded at build time.
namespace pages {
extern const std::string_view feedback_html;
extern const std::string_view overview_html;
extern const std::string_view overview_js;
extern const std::string_view style_css;
}  // namespace pages

}  // namespace grader
