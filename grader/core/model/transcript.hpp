#pragma once

#include <span>
#include <variant>

#include "model/conditions.hpp"
#include "model/meaning.hpp"
#include "model/place.hpp"
#include "text/paths.hpp"
#include "text/strings.hpp"

namespace grader {

// A line of input, and how many bytes of output came before it was asked for.
struct TypedLine {
  std::size_t offset = 0;
  std::string text;
  // False when the line had to be typed without seeing the program ask for it.
  bool seen_waiting = true;

  FIELDS(TypedLine, offset, text, seen_waiting);
};

struct Exited {
  int code = 0;
  FIELDS(Exited, code);
};

// By Linux's numbers, whatever the machine that reads it.
struct Signalled {
  int signal = 0;
  FIELDS(Signalled, signal);
};

// `diverged` is no limit: the output had gone wrong, and more of it would have explained nothing.
enum class Stopped { cpu_time, wall_time, memory, output, file_size, processes, diverged };

using Ending = std::variant<Exited, Signalled, Stopped>;

// An exception that ended a program, in a language whose runtime then exits where C++ would abort.
struct Uncaught {
  std::string type;
  std::string message;
  std::optional<Place> place;

  // Known only for a snippet.
  Strings base_types;
  // A statement of the program's own raised it.
  bool is_deliberate = false;

  FIELDS(Uncaught, type, message, place, base_types, is_deliberate);
};

// A snippet needs something that the submission lacks, or has in another form.
struct Unfit {
  // The function, where that is known, and what the compiler or the runtime said.
  std::string subject;
  std::string text;

  FIELDS(Unfit, subject, text);
};

// What an instructor's player made of a dialogue.
struct Ruling {
  enum class Kind { pass, fail, review };

  Kind kind = Kind::fail;
  std::string message;
  double credit = 0;
  // A few words for the fault, and the output that shows it.
  std::string title;
  std::string about;
  // Those of this run, which the player may have chosen.
  Rand rand;
  std::optional<long long> clock;

  FIELDS(Ruling, kind, message, credit, title, about, rand, clock);
};

// What one of a course's own tests found wrong.
struct FailedCheck {
  // The others are about a student's tests, for which the message is the name of one.
  enum class Kind { assertion, false_alarm, no_tests, not_caught };

  std::string message;
  // If the assertion is the program's own.
  std::optional<Place> place;
  double credit = 0;
  Kind kind = Kind::assertion;

  FIELDS(FailedCheck, message, place, credit, kind);
};

// What was run of a program's top level before a snippet, in a language where that does things.
enum class Loading {
  only_way,
  definitions_alone,
  // All of it, which was silent or else printed or asked for input.
  quiet,
  with_its_program,
  unfinished,
  // Each way gives another result, and nothing says which is meant.
  ambiguous
};

// Whether a class's own equality holds between two of its objects.
enum class OwnEquality { no, unknown, yes };

// What a program asked for that the machine could not give.
struct MachineLack {
  bool window = false;
  // The module of a well-known library.
  std::string library;

  FIELDS(MachineLack, window, library);
};

// What a program did in one run.
struct Transcript {
  std::string output;
  std::vector<TypedLine> typed;
  std::string errors;
  Ending ending;
  std::optional<Uncaught> uncaught;
  FileSet files;
  // If it asked for more after the last line, how much it had printed by then.
  std::optional<std::size_t> end_of_input_at;
  // The value of a call, as a literal.
  std::optional<std::string> returned;
  std::optional<Unfit> unfit;

  std::optional<Ruling> ruling;
  // We stopped it as it waited for a line, because the case was over.
  bool left_waiting = false;
  // It drew numbers that the suite's `rand` could not choose.
  bool drew_by_chance = false;
  // It exited before its snippet had run to the end.
  bool cut_short = false;
  // It died of asking a terminal for what a pipe has not.
  bool lacked_a_terminal = false;
  Loading loading = Loading::only_way;
  // Where what it returned is written otherwise than what was expected.
  OwnEquality own_equality = OwnEquality::no;
  std::optional<FailedCheck> failed_check;
  // The source of a test that did not pass, as far as it got.
  std::string test_code;
  MachineLack unmet;

  [[nodiscard]] bool exited() const { return std::holds_alternative<Exited>(ending); }
  [[nodiscard]] bool exited_with(int code) const { return ending == Ending(Exited{code}); }
  [[nodiscard]] bool met_end_of_input() const { return end_of_input_at.has_value(); }
  FIELDS(Transcript, output, typed, errors, ending, uncaught, files, end_of_input_at, returned, unfit, ruling,
         left_waiting, drew_by_chance, cut_short, lacked_a_terminal, loading, own_equality, failed_check,
         test_code, unmet);
};

// A stretch of Expectation::output that is written {{regex}} and matches varying output.
struct Hole {
  std::size_t offset = 0;
  std::size_t size = 0;

  // For one that names a meaning: what was written between the braces. The output then has its description
  // there, and it has one of the other two.
  std::string written;
  std::string regex;
  std::optional<Reply> reply;

  FIELDS(Hole, offset, size, written, regex, reply);
};

// What a program should do.
struct Expectation {
  std::string output;
  std::vector<Hole> holes;
  // Empty when only the output is known, and not where each line is asked for.
  std::vector<TypedLine> typed;

  [[nodiscard]] std::string_view inside(const Hole& hole) const {
    return std::string_view(output).substr(hole.offset + 2, hole.size - 4);
  }
  [[nodiscard]] std::string_view pattern(const Hole& hole) const {
    return hole.written.empty() ? inside(hole) : hole.regex;
  }
  // Where the reply that a hole stands for ends in a run.
  [[nodiscard]] std::size_t end_of_reply(const Hole& hole, std::span<const TypedLine> waits,
                                         std::size_t printed) const {
    const auto next = static_cast<std::size_t>(
        std::ranges::upper_bound(typed, hole.offset, {}, &TypedLine::offset) - typed.begin());
    return next < std::min(typed.size(), waits.size()) ? std::min(waits[next].offset, printed) : printed;
  }
  FIELDS(Expectation, output, holes, typed);
};

inline Expectation expectation_from(const Transcript& transcript) {
  Expectation expected{transcript.output, {}, transcript.typed};
  for (TypedLine& line : expected.typed) line.seen_waiting = true;
  return expected;
}

inline Strings input_of(const std::vector<TypedLine>& typed) {
  Strings lines;
  lines.reserve(typed.size());
  for (const TypedLine& line : typed) lines.push_back(line.text);
  return lines;
}

}  // namespace grader
