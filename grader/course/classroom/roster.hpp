#pragma once

#include "classroom/lms/lms.hpp"
#include "model/student_report.hpp"
#include "report/upload.hpp"

namespace grader {

// A grade sheet, with what the user said of it.
struct RosterFile {
  std::string name;
  std::string bytes;
  // Where the sheet leaves them open.
  std::string column;
  std::optional<double> out_of;
};

struct FilledRoster {
  std::string bytes;
  RosterOutcome outcome;
};

// An LMS's own grade sheet. Whatever is wrong with it is an error at once, before anything is graded.
class Roster {
 public:
  Roster(RosterFile file, const Roll& roll, const std::string& suite_name);

  // In one letter case. They help to read a download's names, so they are needed before there is a roll.
  static std::set<std::string> keys_in(const RosterFile& file);

  [[nodiscard]] const RosterFile& file() const { return file_; }
  [[nodiscard]] const std::vector<Seat>& seats() const { return seating_.seats; }

  // Gives the times that only the sheet has, and takes away return addresses that it shows to be unsafe.
  void inform(Roll& roll) const;

  // A row goes back only if it is sure whose mark it gets. `feedback_for` gives plain text, by the student's
  // place.
  using FeedbackFor = std::function<std::string(std::size_t)>;
  [[nodiscard]] FilledRoster fill(const std::vector<StudentRow>& students, double max_score,
                                  const FeedbackFor& feedback_for) const;
  [[nodiscard]] RosterOutcome outcome(const std::vector<StudentRow>& students, double max_score) const;

 private:
  struct Plan;

  [[nodiscard]] Fits fits_of(const Handins& handins) const;
  [[nodiscard]] Plan plan(const std::vector<StudentRow>& students, double max_score) const;
  void plan_mark(const Seat& seat, double share, Plan& plan) const;
  void require_maximum();
  void add_keys_for_clones(const Roll& roll);

  RosterFile file_;
  bool is_for_a_folder_ = false;
  // The one of each seat's keys that is a user name, if students go by those.
  std::optional<std::size_t> user_name_key_;
  const Lms* lms_ = nullptr;
  GradeSheet grades_;
  Seating seating_;
};

}  // namespace grader
