#pragma once

#include <map>
#include <utility>

#include "text/decode.hpp"
#include "text/strings.hpp"

namespace grader {

// A file of separated values that can be written back as it was saved.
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
  // By row and column.
  using Changes = std::map<std::pair<std::size_t, std::size_t>, std::string>;
  // A file of these rows and columns alone. Each cell that is not changed keeps its bytes.
  [[nodiscard]] std::string extract(const std::vector<std::size_t>& rows,
                                    const std::vector<std::size_t>& columns, const Changes& changes) const;

  // The file's bytes, with more rows. If its encoding lacks a character of those, it becomes UTF-8.
  [[nodiscard]] std::string with_rows(const std::vector<Strings>& added) const;

 private:
  Decoded decoded_;
  char separator_ = ',';
  std::vector<Row> rows_;
};

}  // namespace grader
