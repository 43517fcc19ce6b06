#pragma once

#include "classroom/lms.hpp"
#include "source/submission.hpp"

namespace grader {

// One student's latest attempt.
struct Handin {
  std::string student;
  std::string full_name;
  std::string attempt;
  std::size_t attempts = 1;
  // Nothing when the download does not say when the work was handed in.
  std::optional<bool> late;
  bool renamed = false;
  std::map<std::string, Spool::Ticket> files;
  // Why there is nothing to grade, if so.
  std::string lack;
};

// What became of one entry: graded, superseded, litter, receipt, unused or problem.
struct Account {
  std::string entry;
  std::string student;
  std::string fate;
};

struct Problem {
  std::string entry;
  std::string student;
  std::string reason;
};

struct Intake {
  std::string lms;
  std::string assignment;
  std::vector<Handin> handins;
  std::vector<Account> accounts;
  std::vector<Problem> problems;
  Spool spool;

  [[nodiscard]] std::optional<Submission> submission_of(const Handin& handin, const Suite& suite) const;
};

struct IntakeOptions {
  std::string charset = "CP437";
  // As from parse_due().
  std::string due;
  fs::path skipped_folder;
  // The LMS, or "folder". Empty to go by the names.
  std::string lms;
};

Intake take_in(const fs::path& path, const Suite& suite, const IntakeOptions& options);

// "2025-03-04 21:00:00" from a date with an optional time. A date alone means the end of that day.
std::string parse_due(const std::string& text);

}  // namespace grader
