#pragma once

#include <utility>

#include "text/decode.hpp"
#include "text/strings.hpp"

namespace grader {

// A file of separated values that can be written back with nothing changed but chosen cells.
class Sheet {
 public:
  struct Row {
    Strings cells;
    std::vector<std::pair<std::size_t, std::size_t>> spans;  // of each cell in the text, quotes and all
    int line = 1;

    [[nodiscard]] std::string at(std::size_t column) const {
      return column < cells.size() ? std::string(trim(cells[column])) : "";
    }
  };

  // Without a `separator`, it is the one that is most used near the top.
  Sheet(std::string_view bytes, const std::string& file, char separator = 0);

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] char separator() const { return separator_; }
  // The file's bytes, with these texts, by row, in one column.
  [[nodiscard]] std::string with_column(std::size_t column,
                                        const std::vector<std::pair<std::size_t, std::string>>& values) const;

  // The file's bytes, with more rows. If its encoding lacks a character of those, it becomes UTF-8.
  [[nodiscard]] std::string with_rows(const std::vector<Strings>& added) const;

 private:
  Decoded decoded_;
  char separator_ = ',';
  std::vector<Row> rows_;
};

}  // namespace grader
