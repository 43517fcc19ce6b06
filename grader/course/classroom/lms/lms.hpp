#pragma once

#include "classroom/lms/claims.hpp"
#include "classroom/lms/matching.hpp"

namespace grader {

// How an LMS takes files of feedback in bulk.
struct FeedbackArchive {
  // What follows a student's return address.
  std::string file;
  // The LMS's own words for where it is uploaded.
  std::string upload_with;
};

// All that the grader knows of one LMS.
struct Lms {
  std::string name;
  // As people write it.
  std::string title;

  // Its downloads. `settle` adds what only all the entries together tell.
  std::optional<Claim> (*claim_of)(const std::string& name) = nullptr;
  void (*settle)(Claims&, const Entries&) = nullptr;
  // Optional: whether names that fit may all the same not be its own.
  bool (*is_doubtful)(const Claims&) = nullptr;
  // An attempt may hold only the files that it adds to the one before.
  bool attempts_add_up = false;

  // Its sheets. `key_column` says whether the header row is one of its own. Headers may be translated, so
  // where no LMS knows a sheet by name, each is asked again `by_shape`.
  std::optional<std::size_t> (*key_column)(const GradeSheet&, bool by_shape) = nullptr;
  // Each column that takes marks, with its assignment's title where the header has that.
  TitledColumns (*grade_columns)(const GradeSheet&) = nullptr;
  Seating (*seating)(const GradeSheet&) = nullptr;
  // For the handins of its own downloads.
  Fits (*fits)(const GradeSheet&, const std::vector<Seat>&, const Handins&) = nullptr;

  std::optional<FeedbackArchive> feedback_archive;
  // How to get a sheet with a column for comments, where that is the only way to send feedback.
  std::string for_comments;
  // How to get the times of handing in, where a download may lack them.
  std::string for_times;
};

const std::vector<Lms>& known_lms();
// Null for "folder".
const Lms* lms_called(std::string_view name);

}  // namespace grader
