#include "serve/keeper.hpp"

#include "classroom/publish.hpp"
#include "os/parallel.hpp"

namespace grader {

Keeper::Keeper(fs::path folder, RosterChoice roster)
    : folder_(std::move(folder)), new_roster_(std::move(roster)) {
  load(ResultsFolder(folder_, ResultsFolder::Use::review));
}

void Keeper::load(const ResultsFolder& folder) {
  const auto manifest = folder.load_manifest();
  if (!manifest || folder.is_unfinished())
    fail("{}: the last run in this folder did not finish; run its `grader batch` again", folder_.string());
  auto graded = std::make_shared<GradedClass>(*manifest);
  graded->book.complete(folder, available_cores());
  if (const auto& [file, column, out_of] = new_roster_; !file.empty()) {
    graded->roster.emplace(RosterFile{file, read_roster(file), column, out_of}, manifest->roll,
                           manifest->suite.name);
  } else if (const auto& upload = manifest->upload; upload && !upload->roster.empty()) {
    graded->roster.emplace(RosterFile{upload->roster_name, upload->roster, upload->column, upload->out_of},
                           manifest->roll, manifest->suite.name);
  }
  const std::scoped_lock lock(mutex_);
  holdings_.graded = std::move(graded);
  holdings_.published = std::make_shared<const Manifest>(*manifest);
  state_ = state_of_results(folder_);
}

void Keeper::publish_in(const ResultsFolder& folder) {
  if (folder.is_unfinished())
    fail("the last run in this folder did not finish; run its `grader batch` again");
  // Only a thread that is at work changes it, and this is that thread.
  const GradedClass& graded = *holdings_.graded;
  Published published =
      publish(folder, graded.book, graded.roster ? &*graded.roster : nullptr, available_cores());
  new_roster_ = {};
  append(lasting_notices_, published.notices);
  const std::scoped_lock lock(mutex_);
  holdings_.published = std::make_shared<const Manifest>(std::move(published.manifest));
  state_ = state_of_results(folder_);
}

bool Keeper::is_current() const {
  const std::scoped_lock lock(mutex_);
  return state_ == state_of_results(folder_);
}

bool Keeper::is_published() const {
  const Manifest& published = *holdings_.published;
  return published.adjustments == adjustments_in(folder_) && new_roster_.file.empty() &&
         (!holdings_.graded->roster || !has_stale_upload(published));
}

std::optional<std::string> Keeper::in_folder(bool publishes) {
  const std::scoped_lock at_work(working_);
  std::optional<std::string> hindrance;
  try {
    if (!is_current() || (publishes && !is_published())) {
      const ResultsFolder folder(folder_, ResultsFolder::Use::review);
      if (!is_current()) load(folder);
      if (publishes && !is_published()) publish_in(folder);
    }
  } catch (const Busy&) {
    hindrance =
        "Another grader is at work in the folder. Decisions are saved, and the sheets and pages will follow.";
  } catch (const std::exception& error) {
    hindrance = fmt::format("The sheets and pages are not up to date: {}.", error.what());
  }
  const std::scoped_lock lock(mutex_);
  if (publishes) holdings_.notices = lasting_notices_;
  if (publishes && hindrance) holdings_.notices.push_back(*hindrance);
  return hindrance;
}

Holdings Keeper::holdings() {
  if (!is_current()) in_folder(false);
  const std::scoped_lock lock(mutex_);
  return holdings_;
}

std::optional<std::string> Keeper::publish_changes() { return in_folder(true); }

}  // namespace grader
