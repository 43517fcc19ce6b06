#pragma once

#include <map>
#include <set>

#include "model/roll.hpp"
#include "model/submission.hpp"
#include "model/suite.hpp"
#include "os/files.hpp"
#include "os/spool.hpp"

namespace grader {

// What one student handed in, as far as it may be source.
struct Handed {
  std::map<std::string, Spool::Ticket> files;
  // The names of their other files.
  Strings others;
  // The file stands for its student, under their name.
  bool renamed = false;
  // It is from a download that we no longer have, and was never examined.
  bool is_lost = false;
  // It is from an earlier download, and only the results folder has it.
  bool is_carried_over = false;
};

// All of one student's attempts, the latest last.
using Attempts = std::vector<Handed>;

struct Intake {
  Roll roll;
  // One for each of the roll's handins.
  std::vector<Attempts> handed;
  Spool spool;
  // By student, every commit on any branch of their clone, if that has its whole history.
  std::map<std::string, std::set<std::string>> commits;

  void account(const std::string& entry, const std::string& student, const std::string& fate) {
    roll.accounts.push_back({entry, student, fate});
  }
  void refuse(const std::string& entry, const std::string& student, const std::string& reason) {
    account(entry, student, "problem");
    roll.problems.push_back({entry, student, reason});
  }
  [[nodiscard]] FileSet files_of(const Handed& work) const;
  [[nodiscard]] std::optional<Submission> submission_of(const Handed& work, const Suite& suite) const;
};

struct IntakeOptions {
  std::string charset = "CP437";
  std::optional<Instant> due;
  fs::path skipped_folder;
  // The LMS, "folder" or "git". Empty to go by the names.
  std::string lms;
  // Where the download has several.
  std::string assignment;
  // The instructor says that work was handed in when its newest file was last changed.
  bool trusts_file_times = false;
  bool takes_every_assignment = false;
  // Those of the grade sheet, if there is one.
  std::set<std::string> known_keys;

  // The rest are for clones. What comes before the user name in each folder's name:
  std::string prefix;
  // Sheets, or empty paths.
  fs::path user_names;
  fs::path recorded;
  // The texts and commits that students are known to have been given.
  Strings starters;
  std::set<std::string> starter_commits;
  unsigned jobs = 1;
};

Intake take_in(const fs::path& path, const Suite& suite, const IntakeOptions& options);

// The roll keeps how this machine's clocks run around it, so that any other machine counts the same days.
void set_deadline(Roll& roll, std::optional<Instant> due);

}  // namespace grader
