#pragma once

#include "model/built.hpp"
#include "model/tweak.hpp"

namespace grader {

// Further runs and builds, made only to explain. No mark depends on one.

struct Ask {
  enum class Kind {
    trace,
    trace_reference,
    // With other leftovers in memory that was never set.
    other_leftovers,
    sanitize,
    // A build with every warning about unset variables.
    analyse,
    // With the last line typed a few more times.
    more_input,
    run_reference,
    // For the tweaks that help most.
    search,
    // Whether one tweak makes every case pass.
    verify,
    // Built as usual, for a suite that has unset memory hold 0.
    with_junk,
    // The lines that ran, and their variables, up to the lead's `wrong_at`.
    steps,
  };

  Kind kind = Kind::trace;
  std::string case_name;

  Lead lead;
  Tweak tweak;

  // For a student's report: of their own files, in a case of a mixed build; or to verify without hidden
  // cases.
  bool is_alone = false;
  bool is_of_public_cases = false;

  FIELDS(Ask, kind, case_name, lead, tweak, is_alone, is_of_public_cases);
};

// Something that was seen in a traced run.
struct Event {
  enum class Kind { write, read, seed, draw, crash, sample };

  Kind kind = Kind::write;
  // How many bytes, or which seed or number.
  std::size_t value = 0;
  // How much had been printed before it.
  std::size_t offset = 0;
  // The student's own lines, innermost first.
  std::vector<Place> stack;

  FIELDS(Event, kind, value, offset, stack);
};

// Undefined behaviour that a sanitizer caught.
struct Misuse {
  enum class Kind {
    other,
    division_by_zero,
    bad_index,
    null_pointer,
    overflow,
    no_return,
    unset_value,
    past_the_end,
    before_the_start,
    long_shift,
    after_free,
    after_scope,
    double_free,
    bad_free,
    wrong_free,
    stack_overflow,
    container_index,
    empty_container,
    wild_pointer,
    leak,
    // Not freed at the end, though something still points to it.
    still_reachable,
  };

  Kind kind = Kind::other;
  // The sanitizer's own words, where they add something.
  std::string detail;
  std::optional<Place> place;

  FIELDS(Misuse, kind, detail, place);
};

// A variable, and its value as the student's language writes it.
struct Holding {
  std::string name;
  std::string value;
  bool is_changed = false;
  // Of a list, an array or a text.
  std::optional<std::size_t> size;

  FIELDS(Holding, name, value, is_changed, size);
};

// A line of the student's ran.
struct Moment {
  Place place;
  std::string function;
  // Those in sight afterwards.
  std::vector<Holding> variables;
  // How much had been printed afterwards, and how many lines typed.
  std::size_t printed = 0;
  std::size_t typed = 0;
  // How many steps are left out just before it.
  std::size_t skipped = 0;
  // Its function, which has no more lines to run, gives nothing back.
  bool runs_off_the_end = false;

  FIELDS(Moment, place, function, variables, printed, typed, skipped, runs_off_the_end);
};

struct Probe {
  Ask ask;
  // Of all that it depends on.
  std::string key;
  Transcript transcript;
  std::vector<Event> events;
  std::optional<Misuse> misuse;
  std::vector<Diagnostic> diagnostics;

  // Of a search: the best tweak of each line, the best first; and the example's last steps before it goes
  // wrong.
  std::vector<Tried> tried;
  std::vector<Step> steps;
  // Of a verification: the keys of the cases that passed, and whether all did.
  Strings passed;
  bool is_a_fix = false;

  std::vector<Moment> moments;

  FIELDS(Probe, ask, key, transcript, events, misuse, diagnostics, tried, steps, passed, is_a_fix, moments);
};

}  // namespace grader
