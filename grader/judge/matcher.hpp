#pragma once

#include <memory>
#include <span>

#include "dialogue/comparison.hpp"
#include "dialogue/transcript.hpp"

namespace re2 {
class RE2;
}

namespace grader {

// A byte offset in the expected output, and one in the actual output.
struct Position {
  std::size_t expected = 0;
  std::size_t actual = 0;
  auto operator<=>(const Position&) const = default;
};

// The length of the decimal number that the text starts with, or 0.
std::size_t number_length(std::string_view text);

// Compares output with what is expected, through holes, forgiven differences and tolerances.
class Matcher {
 public:
  // `typed` is where the actual output waited, which tells its blank lines.
  Matcher(const Expectation& expected, std::string_view actual, const Comparison& comparison,
          std::span<const TypedLine> typed = {});

  [[nodiscard]] Position end() const { return {expected_.output.size(), actual_.size()}; }
  // Where the two stretches stop agreeing, or nothing if they agree throughout.
  [[nodiscard]] std::optional<Position> mismatch(Position from, Position to) const;
  [[nodiscard]] std::optional<Position> mismatch(Position from = {}) const { return mismatch(from, end()); }
  // The offsets that the actual output may have got to when the expected output is at `expected_end`.
  [[nodiscard]] std::vector<std::size_t> counterparts(Position from, std::size_t expected_end) const;

 private:
  struct Search;

  void walk(Position from, Position to, bool to_the_end, Search& search) const;
  [[nodiscard]] Position advance(Position at, Position to) const;
  [[nodiscard]] std::optional<Position> step(Position at, Position to) const;
  [[nodiscard]] std::size_t skip_actual(std::size_t at, std::size_t end) const;
  void cross_hole(const re2::RE2& pattern, Position start, Position literal_end, bool last,
                  Search& search) const;

  const Expectation& expected_;
  std::string_view actual_;
  Comparison comparison_;
  std::vector<bool> expected_ignored_;
  std::vector<bool> actual_ignored_;
  // Passing over spaces, or taking a number whole, can rob a pattern of its text. What matches with less
  // forgiven must still match.
  std::unique_ptr<Matcher> stricter_;
};

}  // namespace grader
