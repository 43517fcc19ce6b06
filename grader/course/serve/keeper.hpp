#pragma once

#include <memory>
#include <mutex>

#include "classroom/markbook.hpp"
#include "classroom/roster.hpp"

namespace grader {

// A class as a run of `batch` or `merge` left it.
struct GradedClass {
  explicit GradedClass(Manifest manifest) : book(std::move(manifest)) {}

  Markbook book;
  std::optional<Roster> roster;
};

struct RosterChoice {
  // Empty for the one that the folder was last given.
  std::string file;
  std::string column;
  std::optional<double> out_of;
};

// What the folder holds, as far as is known.
struct Holdings {
  std::shared_ptr<const GradedClass> graded;
  std::shared_ptr<const Manifest> published;
  Strings notices;
};

// Keeps a results folder in step with its adjustments.csv, while other graders come and go. Any thread may
// call it.
class Keeper {
 public:
  Keeper(fs::path folder, RosterChoice roster);

  [[nodiscard]] const fs::path& folder() const { return folder_; }

  // It first reads what another grader has published.
  Holdings holdings();
  // Brings the sheets and pages up to date, or says why it cannot just now.
  [[nodiscard]] std::optional<std::string> publish_changes();

 private:
  void load(const ResultsFolder& folder);
  void publish_in(const ResultsFolder& folder);
  [[nodiscard]] bool is_current() const;
  [[nodiscard]] bool is_published() const;
  std::optional<std::string> in_folder(bool publishes);

  fs::path folder_;
  // Held while the folder is. It guards the two members after it.
  std::mutex working_;
  // Until it has been published, and so is the folder's own.
  RosterChoice new_roster_;
  Strings lasting_notices_;
  // Held only briefly. It guards the rest.
  mutable std::mutex mutex_;
  std::string state_;
  Holdings holdings_;
};

}  // namespace grader
