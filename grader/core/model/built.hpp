#pragma once

#include "model/conditions.hpp"
#include "model/transcript.hpp"

namespace grader {

// What came of building a submission, in any language.

inline constexpr Limits compiler_limits{.time = 20'000,
                                        .wall = 30'000,
                                        .memory = 1024 * megabyte,
                                        .output = megabyte,
                                        .file_size = 256 * megabyte,
                                        .processes = 128};

// One message of a compiler or a linker.
struct Diagnostic {
  enum class Severity { error, warning };

  Severity severity = Severity::error;
  // Nothing unless it is in one of the submission's own files.
  std::optional<Place> place;
  std::string text;
  // The option that asked for it, and the first name that it quotes.
  std::string option;
  std::string subject;
  // Where it starts in the log, from 0.
  std::size_t log_line = 0;

  // The id of the snippet that it is in, if it is in one.
  std::string snippet;

  [[nodiscard]] bool is_error() const { return severity == Severity::error; }

  // What the tool adds about it, and the student's own line that led to an error in a library.
  Strings notes;
  std::optional<Place> reached_from;

  FIELDS(Diagnostic, severity, place, text, option, subject, log_line, snippet, notes, reached_from);
};

// Something that the student's own tools accept, and ours had to be helped with.
struct Habit {
  enum class Kind { as_written, other_name, untyped_main, encoding, byte_order_mark, crlf };

  Kind kind = Kind::as_written;
  std::string written;
  std::string taken_as;

  FIELDS(Habit, kind, written, taken_as);
};

// Something that the student's code declares or calls.
struct Usage {
  // Whose function a call reaches.
  enum class Owner { others, student, unknown };

  Place place;
  std::string name;
  Owner owner = Owner::others;

  FIELDS(Usage, place, name, owner);
};

// The kinds of fact about code. Each costs time, so it is gathered only if a rule asks.
enum class Fact { declarations, calls, includes, structure };

struct FactsWanted {
  std::vector<Fact> kinds;
  Strings signatures;

  FIELDS(FactsWanted, kinds, signatures);
};

// One of the student's own functions.
struct Function {
  // "Board::move", in any language. Empty for one that has no name, or that the compiler made.
  std::string name;
  Place place;
  int last_line = 0;
  // Others in the same list. `uses` has those that are passed on or may be called too.
  std::vector<std::size_t> calls;
  std::vector<std::size_t> uses;
  // It can be reached from the main program or from a snippet.
  bool is_used = false;

  [[nodiscard]] bool holds(const Place& line) const {
    return line.file == place.file && line.line >= place.line && line.line <= last_line;
  }

  FIELDS(Function, name, place, last_line, calls, uses, is_used);
};

struct CodeFacts {
  FactsWanted asked;
  std::vector<Fact> gathered;
  // Those that were asked for, but that the suite's flags leave no record of.
  std::vector<Fact> unavailable;
  std::vector<Usage> arrays;
  std::vector<Usage> globals;  // constants are left out
  std::vector<Usage> labels;
  // With plain names, less their arguments: "std::sort".
  std::vector<Usage> calls;
  // The headers that the student's own files include, as the preprocessor sees them.
  Strings includes;

  std::vector<Function> functions;
  std::vector<Usage> loops;
  // Those that were asked about, and that it has.
  Strings signatures;

  // In place of headers: the modules that it imports, or the library classes that it imports or calls.
  std::vector<Usage> imports;

  FIELDS(CodeFacts, imports, asked, gathered, unavailable, arrays, globals, labels, calls, includes,
         functions, loops, signatures);
};

// What can be learnt of a program. Ask this, and never which language it is in.
struct Abilities {
  // Its writes, reads and draws can be recorded, and its unset memory chosen.
  bool trace = false;
  // Those events have source lines, and it can be built with sanitizers and for coverage.
  bool lines = false;
  // It has CodeFacts to give.
  bool facts = false;
  // The suite's clock reaches it even if its random numbers are its own.
  bool clock = false;

  // Its runtime can give the source lines of its writes and reads, and of a hang.
  bool places = false;

  FIELDS(Abilities, trace, lines, facts, clock, places);
};

// Why the suite's rand and clock do not reach a program.
struct OutOfReach {
  // The word in its source. Empty for a program that is statically linked.
  std::string generator;

  // A library's name still reaches it.
  bool only_of_lists = false;

  FIELDS(OutOfReach, generator, only_of_lists);
};

struct Built {
  // Why nothing was even tried.
  enum class Lack { none, source, driver, same_language, file };
  // Of all that the program depends on. Empty when that is not known.
  std::string key;
  bool ok = false;
  bool source_is_empty = false;
  // The limit at which the compiler was stopped.
  std::optional<Stopped> stopped;
  // As the tools wrote it, to be shown and never searched.
  std::string log;
  std::vector<Diagnostic> diagnostics;
  // The student's units that were built, and those with all of theirs that they include.
  Strings units;
  Strings used;
  // Units without which the program builds, and with which it does not.
  Strings left_out;
  std::vector<Habit> forgiven;
  // Its first use of <random>, or of a shuffle, whose numbers differ with the library.
  std::string own_engine;
  std::optional<OutOfReach> out_of_reach;
  Abilities can;
  CodeFacts facts;

  Lack lack = Lack::none;
  Strings absent_files;
  // Those that the source never names, and those that it names but that could not be given their values.
  Strings absent_constants;
  Strings unclear_constants;
  // The files build, but not with this case's snippet.
  std::optional<Unfit> unfit;
  // Errors in files and functions that were taken out, so that the rest could be tried.
  std::vector<Diagnostic> set_aside;

  FIELDS(Built, key, ok, source_is_empty, stopped, log, diagnostics, units, used, left_out, forgiven,
         own_engine, out_of_reach, can, facts, lack, absent_files, absent_constants, unclear_constants, unfit,
         set_aside);
};

}  // namespace grader
