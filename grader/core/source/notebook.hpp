#pragma once

// A Jupyter notebook is read as the Python script that its code cells make.

#include "model/submission.hpp"

namespace grader {

// With its outputs, which are dropped as it is read.
inline constexpr std::size_t largest_notebook = 100 * megabyte;

// Nothing unless these bytes are a notebook in Python.
std::optional<SourceFile> read_notebook(const std::string& bytes);

struct NotebookDamage {
  int line = 1;
  // As in "it is empty".
  std::string what;
};

std::optional<NotebookDamage> damage_in_notebook(const std::string& bytes);

// The same cells, less all that is not code. A damaged notebook is left as it is.
std::string without_outputs(const std::string& bytes);

// What Python wrote, with the places in its tracebacks given by cell.
std::string traceback_by_cell(std::string text, const Submission& submission);
// Likewise a message about one file that says "on line 12".
std::string message_by_cell(const std::string& text, const SourceFile& file);

}  // namespace grader
