#pragma once

// What goes back to the LMS, in words and as JSON.

#include "report/json.hpp"

namespace grader {

// What filling in the LMS's sheet came to.
struct RosterOutcome {
  struct Doubt {
    std::string student;
    std::string reason;
  };

  std::string file;
  std::string column;
  std::size_t filled = 0;
  double out_of = 0;
  bool has_feedback = false;
  // How to get a sheet that takes feedback, where nothing else does.
  std::string for_comments;

  // Rows that are left out, so that they stay as they are in the LMS.
  Strings without_submission;
  Strings not_on_roster;
  Strings excused;
  Strings locked;
  Strings waiting;
  std::vector<Doubt> unsure;
  // Those who may have handed in under another name, and why.
  Strings not_in_download;
  std::string about_the_rest;

  // Cells that were filled, with something to know about them.
  Strings replaced;
  Strings capped;
  Strings drafts;

  // Every mark that has a place in it is there, and most have one.
  [[nodiscard]] bool is_ready() const {
    return filled > 0 && filled >= not_on_roster.size() && waiting.empty() && unsure.empty();
  }
};

// The archive of feedback for the LMS.
struct FeedbackOutcome {
  std::string file;
  std::string upload_with;
  std::size_t students = 0;
  // Those whom the LMS gives no way to send a file to.
  Strings out_of_reach;
};

Json roster_json(const std::optional<RosterOutcome>& roster);
Strings roster_remarks(const std::optional<RosterOutcome>& roster, std::size_t most);
// Lines for the summary. `folder` is where the files are.
std::string word(const RosterOutcome& roster, const std::string& folder);
std::string word(const FeedbackOutcome& feedback, const std::string& folder);

inline constexpr std::size_t most_named = 12;
// "a, b and 3 more"
std::string some_of(const Strings& names, std::size_t most = most_named);

}  // namespace grader
