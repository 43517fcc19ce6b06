#pragma once

#include "classroom/intake.hpp"
#include "classroom/lms/claims.hpp"

namespace grader {

// A file of the attempt that counts, out of any archives that it was in.
struct Leaf {
  const Entry* entry;
  std::string shown;
  std::string name;
};

// Chooses which of one student's files to keep, and says in the roll what became of each.
class FileChooser {
 public:
  FileChooser(const Suite& suite, Intake& intake) : suite_(suite), intake_(intake) {}

  void add_upload(const ClaimedEntry& item, std::vector<Leaf>& leaves);
  // It says whether they hold a program.
  bool choose(Handin& handin, Handed& work, std::vector<Leaf>& leaves, const std::string& last_entry);
  // What was not read may hold the program, or a part of it.
  [[nodiscard]] std::optional<std::string> doubt_about_the_unread(bool has_a_program) const;
  void forget_unread() { unread_.clear(); }

 private:
  // A file that was handed in, and that we could not read.
  struct Unread {
    // The file that it came in, which a later attempt may replace.
    std::string upload;
    std::string name;
    std::string why;
    bool may_hold_source = false;
  };

  void collect(const Entry& entry, const std::string& shown, const std::string& name,
               const ClaimedEntry& item, std::vector<Leaf>& leaves);

  const Suite& suite_;
  Intake& intake_;
  std::vector<Unread> unread_;
};

}  // namespace grader
