#include "classroom/git/clones.hpp"

#include "classroom/git/queries.hpp"
#include "classroom/git/starter_commits.hpp"
#include "os/parallel.hpp"
#include "source/file_kinds.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Git changes the ends of lines as it checks files out.
Strings uncommitted_source(const ReadClone& read, const ReadOptions& options, const Spool& spool) {
  if (git_folder_of(read.owner.folder) == read.owner.folder) return {};
  std::map<std::string, const Entry*> committed;
  for (const std::size_t index : read.clone.history.back().files)
    committed[read.entries[index].name] = &read.entries[index];
  Strings names;
  Spool scratch;
  for (const Entry& entry : read_entries(read.owner.folder, options, scratch)) {
    if (!entry.content || !options.is_source(entry.name)) continue;
    const auto found = committed.find(entry.name);
    const auto kept = found == committed.end() ? std::nullopt : found->second->content;
    if (found == committed.end() || (kept && replace_all(spool.get(*kept), "\r", "") !=
                                                 replace_all(scratch.get(*entry.content), "\r", "")))
      names.push_back(entry.name);
  }
  return names;
}

void read_whole_clone(ReadClone& read, const ReadOptions& options, Spool& spool) {
  if (read.owner.is_absent) return;
  Strings named;
  for (const RecordedRow& row : read.owner.recorded) {
    if (!row.commit.empty()) named.push_back(row.commit);
  }
  read.clone = read_clone(read.owner.folder, named);
  if (!read.clone.refusal.empty()) return;
  read.entries = entries_of_clone(read.owner.folder, read.clone, options, spool);
  try {
    read.uncommitted = uncommitted_source(read, options, spool);
  } catch (const Error&) {
    // One folder that cannot be walked must not stop the class.
    read.uncommitted = {"its files"};
  }
}

// Partners and copiers share commits too, so only names that are also alike hold a mark back.
void compare_histories(std::vector<ReadClone>& clones, std::vector<History>& histories) {
  std::map<std::string, std::size_t> first_with;
  for (std::size_t i = 0; i < clones.size(); ++i) {
    std::set<std::size_t> others;
    for (const Attempt& attempt : histories[i]) {
      const Commit& commit = attempt.facts.origin.commit;
      if (!commit.id.empty() && !commit.is_given)
        others.insert(first_with.try_emplace(commit.id, i).first->second);
    }
    others.erase(i);
    for (const std::size_t other : others) {
      CloneOwner& one = clones[other].owner;
      CloneOwner& two = clones[i].owner;
      const std::string remark =
          fmt::format("{} and {} share commits that are not the starter's, and may be one student's.",
                      one.folder.filename().string(), two.folder.filename().string());
      const bool are_named_alike = contains(folded(one.user), folded(two.user) + "-") ||
                                   contains(folded(two.user), folded(one.user) + "-");
      if (are_named_alike) one.query = two.query = remark + " If so, keep only the clone that counts.";
      if (are_named_alike) continue;
      for (Attempt& attempt : histories[i])
        attempt.facts.problems.push_back({two.student, two.student, remark});
    }
  }
}

void enrol_owner(const CloneOwner& owner, const History& history, Intake& intake) {
  Handin& handin =
      intake.roll.handins.emplace_back(Handin{.student = owner.student, .full_name = owner.full_name});
  take_history(history, handin, intake.handed.emplace_back());
  append(intake.roll.accounts, history.back().facts.accounts);
  append(intake.roll.problems, history.back().facts.problems);
}

}  // namespace

Intake take_in_clones(const fs::path& path, const Suite& suite, const IntakeOptions& options) {
  if (options.trusts_file_times)
    fail("--file-times does not go with --from git, where each commit has a date; leave it out");
  if (!options.assignment.empty())
    fail("--assignment does not go with --from git; choose the clones with --prefix");
  Intake intake;
  intake.roll = {.lms = "git", .has_only_vouched_times = true, .is_by_user_name = options.user_names.empty()};
  set_deadline(intake.roll, options.due);
  std::vector<ReadClone> clones;
  for (CloneOwner& owner : owners_of_clones(path, options, intake.roll)) clones.push_back({std::move(owner)});
  const ReadOptions reading{[&](const std::string& name) { return may_be_source(suite.languages, name); },
                            options.charset};
  parallel_for(clones.size(), options.jobs,
               [&](std::size_t i) { read_whole_clone(clones[i], reading, intake.spool); });

  Starter starter{commits_of_the_starter(clones), options.starters};
  starter.commits.insert(options.starter_commits.begin(), options.starter_commits.end());
  std::vector<History> histories;
  for (const ReadClone& read : clones) histories.push_back(attempts_in_clone(read, suite, starter, intake));
  compare_histories(clones, histories);
  for (std::size_t i = 0; i < clones.size(); ++i) {
    raise_queries(histories[i], clones[i], suite.rubric, options);
    add_remarks(histories[i], clones[i]);
    if (Clone& clone = clones[i].clone; !clone.is_cut_short)
      intake.commits[clones[i].owner.student] = std::move(clone.reached);
    enrol_owner(clones[i].owner, std::exchange(histories[i], {}), intake);
  }
  return intake;
}

bool is_a_folder_of_clones(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return false;
  std::size_t folders = 0;
  std::size_t clones = 0;
  for (const fs::path& each : list_folder(path)) {
    if (each.filename().native().starts_with('.') || !fs::is_directory(each, ignored)) continue;
    ++folders;
    clones += git_folder_of(each).empty() ? 0U : 1U;
  }
  return clones > 0 && 2 * clones >= folders;
}

}  // namespace grader
