#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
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
// Of work that came in part, some file could not be read, so only a program that passes gets a mark.
enum class Arrival { as_files, pasted, in_doubt, in_part };

// An attempt from a repository.
struct Commit {
  // Empty for any other attempt.
  std::string id;
  // It is the starter's or a bot's, or is from before there was a program.
  bool is_given = false;
  // A sheet names it, so its own date is not used.
  bool is_recorded = false;
  // Why it gets no mark until a person has decided the student's `attempt`.
  std::string query;
  // Of a merge, the dates of the commits that it brings in.
  std::vector<Instant> merged;

  FIELDS(Commit, id, is_given, is_recorded, query, merged);
};

// What tells an attempt from the student's others, and puts them in order, where the LMS has no name for it.
struct Origin {
  // Of its source files. Empty in a results folder that is older than this member.
  std::string digest;
  // A digest of the path that it was read from, unless that was an LMS's own archive, which nobody edits.
  std::string place;
  // The LMS's number for its newest file, and when the LMS packed the download. Each is 0 if it is not known.
  long long upload = 0;
  Instant packed = 0;
  Commit commit;

  FIELDS(Origin, digest, place, upload, packed, commit);
};

// An attempt before the latest, with what the roll would say if it were the one that counts.
struct EarlierAttempt {
  std::string attempt;
  std::optional<Instant> handed_in;
  std::string lack;
  std::vector<Account> accounts;
  std::vector<Problem> problems;

  Arrival arrival = Arrival::as_files;
  std::optional<bool> flagged_late;
  Origin origin;

  FIELDS(EarlierAttempt, attempt, handed_in, lack, accounts, problems, arrival, flagged_late, origin);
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
  // Why there is nothing to grade, or not all of it.
  std::string lack;
  std::vector<EarlierAttempt> earlier;
  Arrival arrival = Arrival::as_files;
  // The start of a name under which the LMS takes a file of feedback for them. Empty if there is none.
  std::string return_address;
  // The student gets that file under the name of a zip, so it must be one.
  bool is_returned_zipped = false;
  Origin origin;

  [[nodiscard]] bool is_read_in_full() const {
    return arrival != Arrival::in_doubt && arrival != Arrival::in_part;
  }

  // As it stood at that attempt, from 0.
  [[nodiscard]] Handin at(std::size_t index) const {
    if (index >= earlier.size()) return *this;
    const EarlierAttempt& then = earlier[index];
    return {student,   full_name, then.attempt, attempts,       then.handed_in,     then.flagged_late,
            then.lack, {},        then.arrival, return_address, is_returned_zipped, then.origin};
  }

  FIELDS(Handin, student, full_name, attempt, attempts, handed_in, flagged_late, lack, earlier, arrival,
         return_address, is_returned_zipped, origin);
};

struct Roll {
  std::string lms;
  std::string assignment;
  std::optional<Instant> due;
  std::vector<Handin> handins;
  std::vector<Account> accounts;
  std::vector<Problem> problems;
  // When the clocks change in the years around the deadline, in order, and by how many seconds they go
  // forward.
  std::vector<std::pair<Instant, long long>> clock_changes;
  // A roll that is older than this member may have taken files' own times without being told to.
  bool has_only_vouched_times = false;
  // The students are called as their clones are, and not as a sheet of user names says.
  bool is_by_user_name = false;
  // By student, a commit's query that arose between two runs, and that the clone alone would not show again.
  std::map<std::string, std::string> lasting_queries;

  [[nodiscard]] bool has_a_guessed_time(const Handin& handin) const {
    return !has_only_vouched_times && handin.handed_in && handin.attempt.empty() &&
           handin.return_address.empty();
  }

  FIELDS(Roll, lms, assignment, due, handins, accounts, problems, clock_changes, has_only_vouched_times,
         is_by_user_name, lasting_queries);
};

// The part of a class that one machine grades.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;

  [[nodiscard]] bool holds(std::size_t position) const { return position % count + 1 == index; }
  FIELDS(Shard, index, count);
};

}  // namespace grader
