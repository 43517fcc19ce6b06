#pragma once

#include <array>
#include <variant>

#include "explain/blunder.hpp"
#include "judge/position.hpp"
#include "judge/unmet.hpp"
#include "model/built.hpp"
#include "model/conditions.hpp"
#include "model/language.hpp"
#include "model/target.hpp"
#include "model/transcript.hpp"

namespace grader {

// What went wrong in a run, as values. report/ puts them into words.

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

// It looks like a slip in how a line is written. Whether it earns cosmetic credit is for the judge to say.
inline bool is_slip(Cause cause) { return cause <= Cause::punctuation; }

// One text stands where another should. Either may be empty.
struct Difference {
  Cause cause = Cause::other;
  std::string wanted;
  std::string got;
  // The last few words before it.
  std::string before;
  bool whole_rows = false;
  bool at_row_start = false;
  // Where `got` is in the actual output.
  std::size_t offset = 0;
};

// The output stops short of what is expected.
struct CutShort {
  std::string next_row;
  bool printed_nothing = false;
  // What the program said as it gave up, if anything.
  std::string error;
};

struct PatternMiss {
  std::string pattern;
  std::string got;
  // The pattern is a description in words.
  bool is_described = false;
  std::string forbidden;
  // It would have done anywhere in the output.
  bool is_anywhere = false;
};

// It ended where it should have waited for another line.
struct NotWaiting {};

struct Misorder {
  // For `surplus`, it is the read that has to go, and no text that has to move.
  enum class How { early, late, never, surplus };

  How how = How::early;
  std::size_t typed_line = 0;
  std::string prompt;
  // The line that is never read, or the one before a surplus read.
  std::string typed;
};

struct BadEnding {
  Ending ending;
  std::optional<Uncaught> uncaught;
  Limits limits;
  bool asked_for_more = false;
};

struct WrongStatus {
  int got = 0;
  int wanted = 0;
};

struct MissingFile {};

struct WrongResult {
  // Literals. A call that ended the program returned nothing.
  std::optional<std::string> got;
  std::optional<std::string> wanted;
  std::string wanted_exception;
  // It printed the value, and did not return it.
  bool printed_it = false;
  // It exited before the snippet's end.
  bool cut_short = false;
};

// The files that a case needs did not build, though others did.
struct Unbuilt {
  Built built;
  std::optional<BuildError> error;
};

// A snippet cannot use the submission.
struct Misfit {
  enum class How { missing, misnamed, other_signature, does_not_compile, other };

  How how = How::other;
  // "twice(int)"
  std::string wanted;
  // What the student has instead.
  std::string found;
  Place place;
  // What the compiler or the runtime said.
  std::string said;
  InCell cell;
};

struct WrongSeed {
  enum class How {
    drawn_first,
    never_seeded,
    seeded_again,
    seed_not_wanted,
    not_seeded_again,
    other_seed,
    no_draw,
    too_few_draws,
    too_many_draws
  };

  How how = How::other_seed;
  // Seeds, or counts of draws.
  std::size_t got = 0;
  std::size_t wanted = 0;
  bool from_clock = false;
  // It was found in another case, so the numbers are not this one's.
  bool secondhand = false;
};

// As much as a student may know of a fault in a mixed build. See withhold.hpp.
struct Withheld {
  enum class How { output, early_end, order, ending, status, file, result, exception, ruling, build };

  How how = How::output;
  // The row, status, file, value or exception that the case expects. For an ending, the exception that came.
  std::string due;
  BadEnding ending;
  // A signature that the reference's part needs, and that this seems to be about.
  std::string needed;
  // The student's line that does not compile.
  std::optional<Place> place;
  // Of the first wrong byte in the real output. It is not for showing.
  std::size_t offset = 0;
};

// Equal for faults that are the same mistake, in this case or another, and for any student.
struct Likeness {
  enum class Family {
    slip,
    row,
    other_row,
    pattern,
    error,
    order,
    surplus_read,
    ending,
    status,
    file,
    seed,
    result,
    build,
    drawing,
    ruling,
    withheld,
    stub
  };

  Family family = Family::row;
  int variety = 0;
  // Texts, with "#" for each number. For `other_row`: the row that was due, and the one that came.
  Strings shapes;

  // For a snippet: the function that it calls, or its group.
  std::string within;

  FIELDS(Likeness, family, variety, shapes, within);
  bool operator<(const Likeness& other) const {
    return std::tie(family, variety, shapes, within) <
           std::tie(other.family, other.variety, other.shapes, other.within);
  }
};

// One way in which a run left the expected dialogue.
struct Fault {
  enum class Kind { output, order, ending, exit_code, file, result, build, ruling };
  using What =
      std::variant<Difference, CutShort, PatternMiss, Misorder, BadEnding, WrongStatus, MissingFile,
                   WrongSeed, WrongResult, Unbuilt, Misfit, NotWaiting, Ruling, Withheld, FailedCheck, Unmet>;

  Kind kind = Kind::output;
  Cause cause = Cause::other;
  What what;
  Likeness likeness;
  Position at;
  // The byte of output whose statement is to be mended, where there is one.
  std::optional<std::size_t> blamed;
  // For a fault in an expected file.
  Place file;
  // The dialogue went on in step afterwards.
  bool recovered = false;
  std::optional<Snippet> snippet;
  // The judge's id for it, if it is a slip.
  std::string slip;
  // For words that nobody asked for: the shape of the row that was due. Each student words them differently.
  std::optional<std::string> unasked_at;
  // Of the program, for writing values as it would.
  Dialect dialect = Dialect::other;

  [[nodiscard]] bool is_in_dialogue() const {
    return kind != Kind::file && kind != Kind::result && kind != Kind::build;
  }
};

}  // namespace grader
