#pragma once

// Which rows of a grade sheet belong to whom.

#include "classroom/lms/grade_sheet.hpp"

namespace grader {

// The seats that one handin may belong to.
struct RowFit {
  std::vector<std::size_t> seats;
  // They are its members' seats, and not rival readings.
  bool is_team = false;
  // Why even these are not sure, or why there are none.
  std::string doubt;
  // A team's number is also one student's, to whom some releases of the LMS would send its feedback.
  bool shares_a_number = false;
};

struct Fits {
  // One for each handin.
  std::vector<RowFit> of;
  // Why a seat that nothing fits need not be that of a student who handed in nothing.
  std::string about_the_rest;
};

using Handins = std::vector<const Handin*>;

// By that one of each seat's keys, in any letter case.
Fits fits_by_key(const std::vector<Seat>& seats, const Handins& handins, std::size_t which = 0);

// For names that people chose: by one kind of key if that fits all who can be fitted, or else by any.
Fits fits_by_any_key(const std::vector<Seat>& seats, const Handins& handins);

struct Matching {
  // By seat: the handin whose mark it gets.
  std::vector<std::optional<std::size_t>> owners;
  // By seat: whether a handin that is in doubt may be theirs.
  std::vector<bool> is_disputed;
  // By handin: why its mark goes nowhere, unless it is just not on the sheet.
  Strings doubts;
};

// A seat gets a mark only if one handin fits it, and fits no other student.
Matching settle_fits(const std::vector<Seat>& seats, const Fits& fits);

// Sorted, in one letter case, and without punctuation.
Strings words_of_name(std::string_view name);

// For comparing titles, which file names alter.
std::string letters_and_digits(std::string_view text);

}  // namespace grader
