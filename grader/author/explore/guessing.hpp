#pragma once

// What the first cases are made of, when there is no example to go by: hints in the reference's text, and
// plausible values. A guess only proposes a case. The reference's run decides whether it is kept.

#include <cstdint>
#include <random>

#include "model/submission.hpp"

namespace grader {

// A stretch of source without its comments, to ask with regexes. In a pattern, `@` is the given name.
class Hints {
 public:
  Hints() = default;
  explicit Hints(std::string text) : text_(std::move(text)) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool say(std::string_view pattern, std::string_view name = "") const;
  // The one group of the pattern, at each place where it matches.
  [[nodiscard]] Strings all(std::string_view pattern, std::string_view name = "") const;
  [[nodiscard]] std::string first(std::string_view pattern, std::string_view name = "") const;

  // What the name is compared with, or with no name, what anything is.
  [[nodiscard]] Strings words_compared(const std::string& name = "") const;
  [[nodiscard]] std::vector<long long> numbers_compared(const std::string& name = "") const;

 private:
  std::string text_;
};

// Comments are blanked, so offsets hold.
std::string without_comments(const std::string& text, const Syntax& syntax);
// The same for all of its files, with each named whole number in place of its name.
std::string with_constants_spelt_out(const std::string& text, const Submission& source);
// Whether a name or a prompt has one of these words, which `|` divides. "numScores" is two words.
bool speaks_of(std::string_view wording, std::string_view words);

// The same seed gives the same values on any machine.
class Guesser {
 public:
  explicit Guesser(std::uint64_t seed) : random_(seed) {}

  long long between(long long low, long long high);
  bool chance(int percent) { return between(1, 100) <= percent; }
  template <typename Item>
  Item one_among(const std::vector<Item>& items) {
    return items[static_cast<std::size_t>(between(0, std::ssize(items) - 1))];
  }

  // Each suits the wording of a prompt or a name.
  long long whole(std::string_view wording);
  std::string real(std::string_view wording);
  std::string word(std::string_view wording);
  std::string text(std::string_view wording);
  std::string letter();
  // One of the edges, or a neighbour.
  long long beside(const std::vector<long long>& edges);

 private:
  std::mt19937_64 random_;
};

}  // namespace grader
