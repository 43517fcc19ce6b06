#pragma once

#include "classroom/lms/lms.hpp"
#include "model/suite.hpp"

namespace grader {

struct Download {
  // Null for a plain folder.
  const Lms* lms = nullptr;
  std::vector<Entry> entries;
  Claims claims;
};

struct DownloadHints {
  bool is_an_archive = false;
  // The LMS, or "folder". Empty to go by the names.
  std::string lms;
  std::set<std::string> known_keys;
};

// Works out where the entries came from, and whose each is.
Download recognise_download(std::vector<Entry> entries, const Spool& spool, const Suite& suite,
                            const DownloadHints& hints);

// Of the assignments that its names tell of: the only one, the `chosen` one, or the one with the suite's
// name.
std::string assignment_of(const Download& download, const std::string& path, const std::string& chosen,
                          const std::string& suite_name);

}  // namespace grader
