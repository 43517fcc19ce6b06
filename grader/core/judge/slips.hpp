#pragma once

#include "judge/matcher.hpp"
#include "judge/rows.hpp"
#include "model/suite.hpp"

namespace grader {

// Which cosmetic differences are one slip, as docs/marks.md defines it.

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
  // `wording` is the text of the program's own strings, in small letters. It is null if there is no source.
  SlipFinder(const Case& wanted, const Transcript& actual, const std::string* wording);

  // All the differences of a run that passes the cosmetic comparison. Nothing if one is in a word that the
  // program worked out, since that is an answer.
  [[nodiscard]] std::optional<std::vector<Slip>> all() const;

  // For any run: the slip that this mismatch is in, if it is in one.
  [[nodiscard]] std::optional<Slip> at(Position mismatch) const;

 private:
  // Both texts, from `start` to `end`.
  struct Stretch {
    Position start;
    Position end;
  };
  struct Reading {
    std::vector<Slip> slips;
    Position end;
    bool is_in_an_answer = false;
  };

  [[nodiscard]] std::optional<Reading> read(Position mismatch) const;
  [[nodiscard]] std::optional<Reading> read_word(Position mismatch) const;
  [[nodiscard]] std::optional<Reading> read_gap(Position mismatch) const;
  [[nodiscard]] bool joins_answers(Stretch gap) const;
  void add_parts(Stretch gap, bool opens_a_row, std::vector<Slip>& slips) const;
  void add_part(Stretch part, bool opens_a_row, std::vector<Slip>& slips) const;
  [[nodiscard]] std::string word_before(Position at) const;
  [[nodiscard]] std::string word_after(Position at) const;
  [[nodiscard]] bool is_wording(std::string_view text) const;

  const Case& wanted_;
  const std::string* wording_;
  Rows expected_;
  Rows actual_;
  Matcher exact_;
  Matcher cosmetic_;
};

}  // namespace grader
