#include "classroom/intake.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classroom/clerk.hpp"
#include "classroom/download.hpp"
#include "classroom/git/clones.hpp"
#include "os/local_time.hpp"
#include "source/assemble.hpp"
#include "source/file_kinds.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

using ByStudent =
    std::map<std::string, std::vector<ClaimedEntry>, bool (*)(std::string_view, std::string_view)>;

// What is nobody's is accounted for in the roll.
ByStudent sort_by_student(const Download& download, Roll& roll) {
  ByStudent students(natural_less);
  std::map<std::string, std::size_t> of_other_assignments;
  for (std::size_t i = 0; i < download.entries.size(); ++i) {
    const Entry& entry = download.entries[i];
    const auto& claim = download.claims[i];
    const auto account = [&](const char* fate) { roll.accounts.push_back({entry.name, "", fate}); };
    const bool litter = is_litter(entry.name) || (claim && is_litter(claim->file) && download.lms != nullptr);
    // A repository with nothing but its .git is still somebody's.
    const bool owned = claim && !claim->student.empty() && !is_litter(claim->student) &&
                       (!litter || contains(entry.name, "/.git"));
    if (owned && !roll.assignment.empty() && !claim->assignment.empty() &&
        claim->assignment != roll.assignment) {
      account("unused");
      ++of_other_assignments[claim->assignment];
    } else if (owned) {
      students[claim->student].push_back({&entry, *claim});
    } else if (claim && claim->kind == Claim::Kind::receipt) {
      account("receipt");
    } else if (entry.refusal.empty() && (litter || entry.name.starts_with('.'))) {
      account("litter");
    } else {
      account("problem");
      roll.problems.push_back({entry.name, "",
                               entry.refusal.empty() ? "Not graded: its name does not say whose it is."
                                                     : "Refused: " + entry.refusal + "."});
    }
  }
  for (const auto& [assignment, count] : of_other_assignments)
    roll.problems.push_back(
        {assignment, "", fmt::format("Not graded: {} of this other assignment.", plural(count, "file"))});
  return students;
}

// A repository's own files change whenever it is fetched.
std::optional<Instant> time_of_newest_file(const std::vector<ClaimedEntry>& items) {
  std::optional<Instant> newest;
  for (const ClaimedEntry& item : items) {
    if (!is_litter(item.entry->name)) newest = std::max(newest, std::optional(item.entry->modified));
  }
  return newest;
}

}  // namespace

FileSet Intake::files_of(const Handed& work) const {
  FileSet files;
  for (const auto& [name, ticket] : work.files) files[name] = spool.get(ticket);
  for (const std::string& name : work.others) files.try_emplace(name);
  return files;
}

std::optional<Submission> Intake::submission_of(const Handed& work, const Suite& suite) const {
  auto submission = assemble(suite, files_of(work));
  if (submission) submission->renamed = work.renamed;
  return submission;
}

Intake take_in(const fs::path& path, const Suite& suite, const IntakeOptions& options) {
  if (options.lms == "git") return take_in_clones(path, suite, options);
  Intake intake;
  const auto is_source = [&](const std::string& name) { return may_be_source(suite.languages, name); };
  const Download download = recognise_download(
      read_entries(path, {is_source, options.charset, options.skipped_folder}, intake.spool), intake.spool,
      suite, {!fs::is_directory(path), options.lms, options.known_keys});
  Roll& roll = intake.roll = {.lms = download.lms == nullptr ? "folder" : download.lms->name,
                              .has_only_vouched_times = true};
  set_deadline(roll, options.due);
  if (options.trusts_file_times && download.lms != nullptr)
    fail(
        "{}: this is from {}, whose files' own times do not say when they were handed in; leave out "
        "--file-times",
        path.string(), download.lms->title);
  if (!options.lms.empty() && roll.lms != options.lms)
    fail("{}: no name here is like those from {}; check --from, or leave it out", path.string(), options.lms);
  if (!options.takes_every_assignment)
    roll.assignment = assignment_of(download, path, options.assignment, suite.name);
  const ByStudent students = sort_by_student(download, roll);
  if (students.empty())
    fail(
        "{}: no submissions were found; give the zip from your LMS, or a folder with a file or folder for "
        "each student",
        path.string());
  const std::string place = digest_of((fs::weakly_canonical(fs::absolute(path)) / "").native());
  for (const auto& [student, items] : students) {
    receive_student(student, items, suite, download.lms, place, intake);
    if (options.trusts_file_times) roll.handins.back().handed_in = time_of_newest_file(items);
  }
  return intake;
}

void set_deadline(Roll& roll, std::optional<Instant> due) {
  constexpr Instant year = 366LL * 86'400;
  roll.due = due;
  roll.clock_changes.clear();
  if (due) roll.clock_changes = clock_changes(*due - year, *due + 2 * year);
}

}  // namespace grader
