#pragma once

#include <set>

#include "judge/matcher.hpp"
#include "judge/rows.hpp"
#include "model/suite.hpp"

namespace grader {

// A slip is a difference of spaces, punctuation, capitals or one letter in the program's wording. Wording is
// text that it prints just as it stands in one of its strings. All else is an answer: what it works out or
// echoes, the marks between such things, and a word that it may have picked in place of the right one.

struct Slip {
  enum class Kind { spacing, punctuation, letter_case, spelling };

  Kind kind = Kind::spacing;
  // The same wherever a program makes this slip, in any case and any run.
  std::string id;
  Position start;
  Position end;
  // It is in nothing but quotes and brackets.
  bool encloses = false;
};

class SlipFinder {
 public:
  // `strings` is from own_words_of().
  SlipFinder(const Case& wanted, const Transcript& actual, const std::optional<std::string>& strings,
             const Suite& suite);

  // All the differences of a run that passes the cosmetic comparison. None if one is in an answer.
  [[nodiscard]] std::vector<Slip> all() const;

  // For any run: the slip that this mismatch is in, if it is in one.
  [[nodiscard]] std::optional<Slip> at(Position mismatch) const;

 private:
  // Both texts, from `start` to `end`.
  struct Stretch {
    Position start;
    Position end;
    bool opens_a_row = false;
    bool closes_a_row = false;
  };
  struct Reading {
    std::vector<Slip> slips;
    Position end;
    bool is_in_an_answer = false;
  };

  [[nodiscard]] std::optional<Reading> read(Position mismatch) const;
  [[nodiscard]] std::optional<Reading> read_word(Position mismatch) const;
  [[nodiscard]] std::optional<Reading> read_gap(Position mismatch) const;
  void add_parts(Stretch gap, Reading& reading) const;
  void add_part(Stretch part, Reading& reading) const;

  [[nodiscard]] std::string_view wording_over(std::size_t from, std::size_t to) const;
  [[nodiscard]] bool gap_is_wording(Stretch gap) const;
  [[nodiscard]] bool word_is_wording(const Slip& slip) const;

  [[nodiscard]] std::string word_before(Position at) const;
  [[nodiscard]] std::string word_after(Position at) const;
  [[nodiscard]] bool may_name_a_place(std::string_view text) const;

  const Case& wanted_;
  const Suite& suite_;
  std::optional<std::string> small_strings_;
  std::set<std::string, std::less<>> wording_;
  // The marks and spaces at either end of the text that was typed.
  std::string typed_edges_;
  mutable std::map<std::string, bool> is_expected_somewhere_;
  Rows expected_;
  Rows actual_;
  Matcher exact_;
  Matcher cosmetic_;
};

}  // namespace grader
