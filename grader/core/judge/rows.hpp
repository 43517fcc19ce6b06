#pragma once

#include <algorithm>

#include "model/transcript.hpp"

namespace grader {

// Output as it stood on the screen: a row ends with a newline, or where a line was typed.
class Rows {
 public:
  Rows(std::string_view text, const std::vector<TypedLine>& typed) : text_(text), typed_(typed) {}

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] const std::vector<TypedLine>& typed() const { return typed_; }

  // How many lines had been typed once the output had got this far.
  [[nodiscard]] std::size_t typed_by(std::size_t offset) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(typed_, offset, {}, &TypedLine::offset) -
                                    typed_.begin());
  }
  [[nodiscard]] bool waits_at(std::size_t offset) const {
    return std::ranges::binary_search(typed_, offset, {}, &TypedLine::offset);
  }
  [[nodiscard]] bool is_boundary(std::size_t offset) const {
    return offset >= text_.size() || start(offset) == offset;
  }

  [[nodiscard]] std::size_t start(std::size_t offset) const {
    offset = std::min(offset, text_.size());
    const std::size_t count = typed_by(offset);
    const std::size_t earliest =
        std::max(count == 0 ? 0 : typed_[count - 1].offset, offset - std::min(offset, reach));
    return earliest + text_.substr(earliest, offset - earliest).rfind('\n') + 1;
  }
  [[nodiscard]] std::size_t end(std::size_t offset) const {
    const std::size_t count = typed_by(offset);
    const std::size_t latest =
        std::min({count < typed_.size() ? typed_[count].offset : text_.size(), text_.size(), offset + reach});
    const std::size_t newline = text_.substr(0, latest).find('\n', offset);
    return newline == std::string_view::npos ? latest : newline + 1;
  }
  [[nodiscard]] std::string_view between(std::size_t from, std::size_t to) const {
    return text_.substr(std::min(from, text_.size()), to - from);
  }
  [[nodiscard]] std::string_view row(std::size_t offset) const { return between(start(offset), end(offset)); }

 private:
  // A longer row is looked at only this far each way, which keeps the work on huge lines linear.
  static constexpr std::size_t reach = 300;

  std::string_view text_;
  const std::vector<TypedLine>& typed_;
};

}  // namespace grader
