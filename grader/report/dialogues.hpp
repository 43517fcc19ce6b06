#pragma once

#include "report/excerpt.hpp"

namespace grader {

// A case's expected and actual dialogues, as the pages show them.

// Its text is safe to print.
struct ShownRow {
  std::string printed;
  std::optional<std::string> typed;
  std::optional<MarkedRow> marked;
  // It is near a fault. The others are shown on request.
  bool is_near = false;
  // It is the grader's own words, and nothing that was printed.
  bool is_remark = false;
};

using ShownRows = std::vector<ShownRow>;

struct Dialogues {
  // The actual one is the last. There are none if there is nothing to show.
  std::vector<ShownRows> sides;
  // The case failed for something else, such as a value or a file.
  bool is_aside = false;

  [[nodiscard]] bool has_far_rows() const;
};

enum class Extent { near_the_faults, whole };

// With each of these faults marked. Even the whole has only the start of a flood, and the rows near a fault.
Dialogues dialogues_of(const CaseStory& story, const std::vector<const Fault*>& faults, Extent extent);

ShownRow shown_row(const ScreenRow& row);

// The content of a `pre` element.
std::string rows_html(const ShownRows& rows);

}  // namespace grader
