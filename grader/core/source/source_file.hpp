#pragma once

#include "model/place.hpp"
#include "model/submission.hpp"

namespace grader {

// The code pages in which Windows saves source, by the names that a suite may give.
const Strings& source_code_pages();

// `code_page` is for source that is not Unicode, and may be empty. A notebook is known by its content.
SourceFile read_source(std::string bytes, const std::string& code_page = "");

// As if it had been saved with this text.
SourceFile with_text(SourceFile file, std::string text);

struct SourceLine {
  std::string file;
  int line = 0;
  std::string text;
  InCell cell;

  [[nodiscard]] std::string where() const { return place_words(file, line, cell); }
  bool operator==(const SourceLine&) const = default;
};

// A program can claim to have been at any number.
bool has_line(const Submission& submission, const Place& place);

// The line as the user should be shown it.
SourceLine source_line(const Submission& submission, const Place& place);

}  // namespace grader
