#pragma once

#include <optional>
#include <string>
#include <vector>

#include "text/fields.hpp"

namespace grader {

// A class: who handed in what, and when.

// Seconds since 1970.
using Instant = long long;

// What became of one entry of the download: graded, superseded, litter, receipt, unpacked, unused or problem.
struct Account {
  std::string entry;
  std::string student;
  std::string fate;

  FIELDS(Account, entry, student, fate);
};

struct Problem {
  std::string entry;
  std::string student;
  std::string reason;

  FIELDS(Problem, entry, student, reason);
};

// Work is in doubt when what is wrong with it may not be the student's doing, so that it gets no mark.
enum class Arrival { as_files, pasted, in_doubt };

// An attempt before the latest, with what the roll would say if it were the one that counts.
struct EarlierAttempt {
  std::string attempt;
  std::optional<Instant> handed_in;
  std::string lack;
  std::vector<Account> accounts;
  std::vector<Problem> problems;

  Arrival arrival = Arrival::as_files;

  FIELDS(EarlierAttempt, attempt, handed_in, lack, accounts, problems, arrival);
};

// One student's latest attempt.
struct Handin {
  std::string student;
  std::string full_name;
  // As the LMS names it.
  std::string attempt;
  std::size_t attempts = 1;
  // Each is nothing when the download does not say.
  std::optional<Instant> handed_in;
  std::optional<bool> flagged_late;
  // Why there is nothing to grade, if so.
  std::string lack;
  std::vector<EarlierAttempt> earlier;
  Arrival arrival = Arrival::as_files;
  // The start of a name under which the LMS takes a file of feedback for them. Empty if there is none.
  std::string return_address;

  // As it stood at that attempt, from 0.
  [[nodiscard]] Handin at(std::size_t index) const {
    if (index >= earlier.size()) return *this;
    const EarlierAttempt& then = earlier[index];
    return {student,      full_name, then.attempt, attempts,     then.handed_in,
            std::nullopt, then.lack, {},           then.arrival, return_address};
  }

  FIELDS(Handin, student, full_name, attempt, attempts, handed_in, flagged_late, lack, earlier, arrival,
         return_address);
};

struct Roll {
  std::string lms;
  std::string assignment;
  std::optional<Instant> due;
  std::vector<Handin> handins;
  std::vector<Account> accounts;
  std::vector<Problem> problems;

  FIELDS(Roll, lms, assignment, due, handins, accounts, problems);
};

// The part of a class that one machine grades.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;

  [[nodiscard]] bool holds(std::size_t position) const { return position % count + 1 == index; }
  FIELDS(Shard, index, count);
};

}  // namespace grader
