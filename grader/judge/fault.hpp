#pragma once

#include <array>

#include "judge/matcher.hpp"

namespace grader {

enum class Cause {
  whitespace,
  letter_case,
  look_alike,
  spelling,
  punctuation,
  number,
  extra_output,
  missing_output,
  order,
  random_seed,
  other
};

inline std::string_view name_of(Cause cause) {
  constexpr std::array names{"whitespace",  "letter-case", "look-alike",   "spelling",
                             "punctuation", "number",      "extra-output", "missing-output",
                             "order",       "random-seed", "other"};
  return names.at(static_cast<std::size_t>(cause));
}

// A slip in how a line is written, and not in what the program worked out.
inline bool is_cosmetic(Cause cause) { return cause <= Cause::punctuation; }

// One way in which a run left the expected dialogue.
struct Fault {
  enum class Kind { output, order, ending, exit_code, file };

  Kind kind = Kind::output;
  Cause cause = Cause::other;
  Position at;
  // The byte of output whose statement is to be mended, where there is one.
  std::optional<std::size_t> blamed;
  // For order: which typed line. Its text stays out of `title`, which is shown for many cases.
  std::size_t typed_line = 0;
  // For order: it is the read that has to go, and no text that has to move.
  bool is_surplus_read = false;
  std::string title;    // "a missing space"
  std::string message;  // one sentence
  // Equal for faults that are the same mistake, in this case or another.
  std::string signature;
  // The dialogue went on in step afterwards.
  bool recovered = false;
};

inline Fault plain_fault(Fault::Kind kind, Position at, std::string title, std::string message) {
  Fault fault;
  fault.kind = kind;
  fault.at = at;
  fault.signature = title;
  fault.title = std::move(title);
  fault.message = std::move(message);
  return fault;
}

}  // namespace grader
