#pragma once

#include <array>

#include "classroom/sheet.hpp"
#include "model/adjustment.hpp"

namespace grader {

// The layout of adjustments.csv, however it was saved.
class AdjustmentSheet {
 public:
  AdjustmentSheet(std::string_view bytes, const std::string& file);

  // With their cells as they were written.
  [[nodiscard]] std::vector<Adjustment> rows() const;
  [[nodiscard]] std::string with_rows(const std::vector<Adjustment>& added) const;

 private:
  bool find_header();
  [[nodiscard]] Strings cells_for(const Adjustment& row) const;

  std::string file_;
  Sheet sheet_;
  std::size_t first_row_ = 0;
  // Of student, item, value, comment and by.
  std::array<std::size_t, 5> columns_{0, 1, 2, 3, 4};
  std::size_t width_ = 5;
};

}  // namespace grader
