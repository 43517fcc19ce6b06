#pragma once

#include <memory>
#include <span>

#include "judge/position.hpp"
#include "model/comparison.hpp"
#include "model/transcript.hpp"

namespace re2 {
class RE2;
}

namespace grader {

// `cosmetic` also passes over slips in how a line is written. `cosmetic_as_spelt` is that without spelling.
enum class Strictness { exact, cosmetic_as_spelt, cosmetic };

// Compares output with what is expected, through holes, forgiven differences and tolerances.
class Matcher {
 public:
  // `typed` is where the actual output waited, which tells its blank lines.
  Matcher(const Expectation& expected, std::string_view actual, const Comparison& comparison,
          std::span<const TypedLine> typed = {}, Strictness strictness = Strictness::exact);

  [[nodiscard]] Position end() const { return {expected_.output.size(), actual_.size()}; }
  // Where the two stretches stop agreeing, or nothing if they agree throughout.
  [[nodiscard]] std::optional<Position> mismatch(Position from, Position to) const;
  [[nodiscard]] std::optional<Position> mismatch(Position from = {}) const { return mismatch(from, end()); }
  [[nodiscard]] std::size_t end_of_reply(const Hole& hole) const {
    return expected_.end_of_reply(hole, waits_, actual_.size());
  }
  // Where each way of reading the two stops agreeing, for output that has no match.
  [[nodiscard]] std::vector<Position> dead_ends() const;

  // The offsets that the actual output may have got to when the expected output is at `expected_end`.
  [[nodiscard]] std::vector<std::size_t> counterparts(Position from, std::size_t expected_end) const;

  // The start and the end of the bytes on either side of `at` that this comparison passes over.
  [[nodiscard]] std::pair<Position, Position> passed_over_around(Position at) const;

 private:
  struct Search;

  void walk(Position from, Position to, bool to_the_end, Search& search) const;
  void pass_over_cosmetic_bytes(std::span<const TypedLine> typed);
  [[nodiscard]] std::optional<Position> own_mismatch(Position from, Position to) const;
  [[nodiscard]] Position advance(Position at, Position to) const;
  [[nodiscard]] std::optional<Position> step(Position at, Position to) const;
  [[nodiscard]] std::size_t skip_actual(std::size_t at, std::size_t end) const;
  void cross_hole(const re2::RE2& pattern, Position start, Position literal_end, bool last,
                  Search& search) const;

  void cross_reply(const Hole& hole, Position literal_end, Search& search) const;
  void forgive_less(const Comparison& comparison);

  const Expectation& expected_;
  std::string_view actual_;
  std::span<const TypedLine> waits_;
  Comparison comparison_;
  Strictness strictness_;
  std::vector<bool> expected_ignored_;
  std::vector<bool> actual_ignored_;
  // Passing over spaces, or taking a number whole, can rob a pattern of its text. What matches with less
  // forgiven must still match.
  std::shared_ptr<Matcher> stricter_;
};

}  // namespace grader
