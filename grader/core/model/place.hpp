#pragma once

#include <compare>
#include <string>
#include <tuple>
#include <vector>

#include "text/fields.hpp"

namespace grader {

// A line of one of the submission's own files.
struct Place {
  std::string file;
  int line = 0;

  FIELDS(Place, file, line);
  auto operator<=>(const Place& other) const {
    return std::tie(file, line) <=> std::tie(other.file, other.line);
  }
};

// A notebook's code is one text, whose lines a Place counts. People are told the cell, and the line within
// it.
struct InCell {
  // From 1, with the cells of text counted too. It is 0 in a file that is not a notebook.
  int cell = 0;
  int line = 0;

  FIELDS(InCell, cell, line);
};

// Each cell of code, with the line of the whole text at which it starts.
using CellStarts = std::vector<InCell>;

inline InCell in_cell(const CellStarts& starts, int line) {
  InCell found;
  for (const InCell& start : starts) {
    if (start.line <= line) found = {start.cell, line - start.line + 1};
  }
  return found;
}

inline int line_shown(int line, const InCell& place) { return place.cell > 0 ? place.line : line; }

// "line 12", or "cell 3, line 2".
inline std::string line_words(int line, const InCell& place) {
  return (place.cell > 0 ? "cell " + std::to_string(place.cell) + ", line " : "line ") +
         std::to_string(line_shown(line, place));
}

// "bank.py:12", or "bank.ipynb, cell 3, line 2".
inline std::string place_words(const std::string& file, int line, const InCell& place) {
  return file + (place.cell > 0 ? ", " + line_words(line, place) : ":" + std::to_string(line));
}

}  // namespace grader
