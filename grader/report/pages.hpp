#pragma once

#include "report/kept_files.hpp"
#include "report/result.hpp"
#include "report/word_fault.hpp"

namespace grader {

// HTML, from the Mustache templates in pages/.

// The build, the mistakes and the rules, as a piece of a page with no points in it.
std::string mistakes_html(const Result& result, Audience audience);
// That, and for a student the cases with what each earned. The overview lists those itself.
std::string findings_html(const Result& result, Audience audience);
// Only for the instructor.
std::string kept_files_html(const std::vector<ShownFile>& files);

// What is left of a page's allowance for dialogues.
struct Room {
  std::size_t bytes = 0;

  [[nodiscard]] bool is_spent() const { return bytes == 0; }
};

// With these faults marked. The rows far from them are shown on request, if there is room for those.
std::string dialogues_html(const CaseStory& story, const std::vector<const Fault*>& faults, Room& room,
                           const SourceLine* source = nullptr);

struct MarkSheet {
  // Nothing for work that has no mark.
  std::optional<double> score;
  double max_score = 0;
  Breakdown breakdown;
  Strings facts;
  Strings warnings;
  std::string comment;
};

std::string mark_html(const MarkSheet& sheet);

std::string feedback_page(const std::string& title, const std::string& body, const std::string& suite);
bool is_feedback_page(std::string_view page);

// The overview is its start, any number of blocks of JSON for its script to read, and its end.
std::string overview_start(const std::string& suite, bool is_served);
std::string overview_block(const std::string& id, std::string_view json);
std::string overview_end();

// `json` is that of term.json.
std::string term_page(const std::string& title, std::string_view json);

// A file of pages/, embedded at build time.
std::string_view page_file(std::string_view name);

}  // namespace grader
