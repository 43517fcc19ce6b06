#pragma once

#include "classroom/archive.hpp"
#include "support/text.hpp"

namespace grader {

// What an entry's name says about it.
struct Claim {
  std::string student;
  std::string full_name;
  // Attempts are in the order of this text. Blackboard's is the time, "2025-03-04 21:05:09".
  std::string attempt;
  // The name that the student gave the file.
  std::string file;
  bool late = false;
  bool is_receipt = false;
  // The file stands for its student, under their name.
  bool renamed = false;
  // Canvas's number for the upload, which grows with time.
  long long upload = 0;
};

struct Download {
  std::string lms;  // blackboard, canvas, moodle or folder
  std::string assignment;
  // One for each entry; nothing for an entry whose name does not fit.
  std::vector<std::optional<Claim>> claims;
};

// Works out where the entries came from, unless `chosen` says so, and whose each is.
Download recognise_download(const std::vector<Entry>& entries, const Spool& spool, bool from_archive,
                            const std::string& chosen);

}  // namespace grader
