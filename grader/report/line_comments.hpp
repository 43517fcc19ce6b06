#pragma once

#include "model/adjustment.hpp"
#include "model/student_report.hpp"

namespace grader {

// What a marker said of a line, as its student reads it.
struct LineComment {
  std::string place;
  std::string comment;
  // The line and those around it. All are empty unless the program is known to have the line that was meant.
  Strings before;
  std::optional<std::string> line;
  Strings after;
};

// In the order of the source. `stale` has the items that were decided for another program.
std::vector<LineComment> line_comments_in(const Decisions& decisions, const Strings& stale,
                                          const Listing& listing);

std::string line_comments_html(const std::vector<LineComment>& comments);
std::string line_comments_text(const std::vector<LineComment>& comments);

}  // namespace grader
