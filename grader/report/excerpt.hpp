#pragma once

#include "explain/case_story.hpp"

namespace grader {

// A row of the screen: what was printed, and what was then typed on it.
struct ScreenRow {
  std::string printed;
  std::optional<std::string> typed;
  // Of its first byte, in the output.
  std::size_t offset = 0;
};

std::vector<ScreenRow> screen_rows(std::string_view output, const std::vector<TypedLine>& typed);

// One side of a divergence: the row in which it lies, and how far along.
struct Side {
  std::vector<ScreenRow> rows;
  std::size_t index = 0;  // rows.size() when the output has ended
  std::size_t column = 0;
};

struct Excerpt {
  Side expected;
  Side actual;
};

Excerpt excerpt_of(const CaseStory& result, const Fault& fault);

// For a page, which shows both sides of a bad ending too.
struct PageExcerpt : Excerpt {
  bool has_expected = true;
  // The place of the difference is to be marked.
  bool is_marked = true;
};

// Nothing if the dialogue has no bearing on the fault.
std::optional<PageExcerpt> excerpt_to_show(const CaseStory& result, Fault fault);

// A row split at the difference and made safe to print, with the spaces and newline that matter made visible.
struct MarkedRow {
  std::string before;
  std::string at;
  std::string after;
  std::optional<std::string> typed;
};

MarkedRow mark_row(const Side& side, std::size_t width);

}  // namespace grader
