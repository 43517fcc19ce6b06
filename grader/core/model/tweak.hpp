#pragma once

#include <optional>

#include "model/patch.hpp"
#include "model/place.hpp"
#include "text/strings.hpp"

namespace grader {

// Small changes to a student's source, which are tried to find the line that is wrong.

struct Tweak {
  // What it changes.
  enum class Kind {
    text,
    comparison,
    condition,
    arithmetic,
    number,
    variable,
    arguments,
    assignment,
    first_value,
    no_first_value,
    format,
    type,
    surplus,
    missing,
    misplaced,
    repetition,
    branching,
    semicolon,
    declared_again,
    copied_parameter,
    items,
    method,
  };

  Kind kind = Kind::text;
  Place place;
  // The student's own words at that place.
  std::string subject;
  // In order, and none inside another.
  std::vector<Patch> patches;
  // From 1, for a change that beginners often need, to 9 for one that helps only by chance.
  int rarity = 1;

  [[nodiscard]] std::string applied_to(std::string_view source) const { return patched(source, patches); }

  FIELDS(Tweak, kind, place, subject, patches, rarity);
};

// A case that shows a mistake, and from where in its expected and actual output to look.
struct Sighting {
  std::string case_name;
  std::size_t expected = 0;
  std::size_t actual = 0;

  FIELDS(Sighting, case_name, expected, actual);
};

// What a search for a tweak goes by.
struct Lead {
  // The example first.
  std::vector<Sighting> failing;
  Strings passing;
  // Where the example goes wrong, in its actual output.
  std::size_t wrong_at = 0;
  // The statements that printed it, and the number or the row that should have come.
  std::vector<Place> printers;
  std::optional<int> number;
  std::string missing_row;
  // Changes to the text.
  std::vector<Tweak> guesses;

  // The program has slips as well, which must not hide what a tweak puts right.
  bool passes_over_slips = false;

  // It is not for the first mistake, or has few lines to look at, and gets less work.
  bool is_brief = false;
  // Only the likeliest few tweaks are tried.
  bool is_a_glance = false;

  FIELDS(Lead, failing, passing, wrong_at, printers, number, missing_row, guesses, passes_over_slips,
         is_brief, is_a_glance);
};

// How much is tried. These are counts, so that every machine finds the same.
struct Allowance {
  // Tweaks that are tried on the example, and those that go on to other cases.
  std::size_t screened = 0;
  std::size_t kept = 0;
  // Further cases for the best of them.
  std::size_t cases = 0;
  // For one run of the program as it is. All the runs of one launch get twenty times as many.
  std::size_t steps = 0;
};

// How a tweak did.
struct Tried {
  Tweak tweak;
  // The mean share of the wrong output that it puts right, in the failing cases that it was tried on.
  double gain = 0;
  std::size_t failing = 0;
  std::size_t mended = 0;
  std::size_t passing = 0;
  std::size_t broken = 0;

  [[nodiscard]] bool is_flawless() const { return mended == failing && broken == 0; }

  FIELDS(Tried, tweak, gain, failing, mended, passing, broken);
};

// A line ran, or gave a variable a value.
struct Step {
  Place place;
  // How much had been printed.
  std::size_t offset = 0;
  std::string variable;
  double value = 0;

  FIELDS(Step, place, offset, variable, value);
};

}  // namespace grader
