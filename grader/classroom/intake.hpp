#pragma once

#include <map>

#include "model/roll.hpp"
#include "model/submission.hpp"
#include "model/suite.hpp"
#include "os/files.hpp"
#include "os/spool.hpp"

namespace grader {

// What one student handed in, as far as it may be source.
struct Handed {
  std::map<std::string, Spool::Ticket> files;
  // The file stands for its student, under their name.
  bool renamed = false;
};

struct Intake {
  Roll roll;
  // One for each of the roll's handins.
  std::vector<Handed> handed;
  Spool spool;

  [[nodiscard]] std::optional<Submission> submission_of(const Handed& work, const Suite& suite) const;
};

struct IntakeOptions {
  std::string charset = "CP437";
  std::optional<Instant> due;
  fs::path skipped_folder;
  // The LMS, or "folder". Empty to go by the names.
  std::string lms;
};

Intake take_in(const fs::path& path, const Suite& suite, const IntakeOptions& options);

// From a date with an optional time. A date alone means the end of that day.
Instant parse_due(const std::string& text);

}  // namespace grader
