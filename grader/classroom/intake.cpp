#include "classroom/intake.hpp"

#include <fmt/format.h>

#include <set>

#include "classroom/download.hpp"
#include "classroom/lms/lms.hpp"

#include "source/assemble.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t most_source_for_a_student = 16 * megabyte;

struct Item {
  const Entry* entry;
  Claim claim;
};

// A file of the attempt that counts, out of any archives that it was in.
struct Leaf {
  const Entry* entry;
  std::string shown;
  std::string name;
};

class Clerk {
 public:
  Clerk(const Suite& suite, Intake& intake) : suite_(suite), intake_(intake) {}

  void account(const std::string& entry, const std::string& student, const std::string& fate) {
    intake_.roll.accounts.push_back({entry, student, fate});
  }

  void refuse(const std::string& entry, const std::string& student, const std::string& reason) {
    account(entry, student, "problem");
    intake_.roll.problems.push_back({entry, student, reason});
  }

  void receive(const std::string& student, const std::vector<Item>& items) {
    std::set<std::string> labels;
    for (const Item& item : items) labels.insert(item.claim.attempt);
    Roll& roll = intake_.roll;
    const std::size_t accounts = roll.accounts.size();
    const std::size_t problems = roll.problems.size();
    Attempts& attempts = intake_.handed.emplace_back();
    std::vector<EarlierAttempt> earlier;
    for (const std::string& label : labels) {
      Handin handin{.student = student, .attempt = label, .attempts = labels.size()};
      attempts.push_back(receive_attempt(handin, items));
      if (attempts.size() < labels.size()) {
        earlier.push_back({label, handin.handed_in, handin.lack, cut_from(roll.accounts, accounts),
                           cut_from(roll.problems, problems)});
      } else {
        handin.earlier = earlier;
        roll.handins.push_back(std::move(handin));
      }
    }
  }

 private:
  template <typename Each>
  static std::vector<Each> cut_from(std::vector<Each>& list, std::size_t first) {
    std::vector<Each> rest(list.begin() + static_cast<std::ptrdiff_t>(first), list.end());
    list.resize(first);
    return rest;
  }

  Handed receive_attempt(Handin& handin, const std::vector<Item>& items) {
    const std::string& student = handin.student;
    Handed work;
    std::vector<Leaf> leaves;
    for (const auto& [entry, claim] : items) {
      if (!claim.full_name.empty()) handin.full_name = claim.full_name;
      if (claim.late) handin.flagged_late = handin.flagged_late.value_or(false) || *claim.late;
      if (claim.attempt == handin.attempt) handin.handed_in = claim.handed_in;
      const bool uploaded_again = std::ranges::any_of(items, [&own = claim](const Item& other) {
        return other.claim.file == own.file && other.claim.upload > own.upload;
      });
      if (claim.attempt != handin.attempt || uploaded_again) {
        account(entry->name, student, "superseded");
      } else if (claim.is_receipt) {
        account(entry->name, student, "receipt");
      } else {
        work.renamed = work.renamed || (claim.renamed && !entry->is_archive);
        collect(*entry, entry->name, claim.file, student, leaves);
      }
    }
    choose_files(handin, work, leaves, items.back().entry->name);
    return work;
  }
  void collect(const Entry& entry, const std::string& shown, const std::string& name,
               const std::string& student, std::vector<Leaf>& leaves) {
    if (is_litter(name)) return account(shown, student, "litter");
    if (!entry.refusal.empty()) return refuse(shown, student, "Refused: " + entry.refusal + ".");
    if (!entry.is_archive || entry.inner.empty()) return leaves.push_back({&entry, shown, name});
    account(shown, student, "unpacked");
    const std::string folder = name.substr(0, name.rfind('/') + 1);
    for (const Entry& inner : entry.inner)
      collect(inner, shown + "/" + inner.name, folder + inner.name, student, leaves);
  }

  // A name that could not be written to disk, or that is both a file and a folder, would stop the build.
  static bool is_usable(const std::string& name, const std::map<std::string, Spool::Ticket>& taken) {
    const auto parts = split(name, '/');
    const auto below = taken.lower_bound(name + "/");
    bool usable = stays_inside(name) && name.size() < 1000 && parts.size() < 24 &&
                  (below == taken.end() || !below->first.starts_with(name + "/"));
    for (const std::string_view part : parts) {
      usable =
          usable && !part.empty() && part != "." && part.size() <= 250 &&
          !taken.contains(name.substr(0, static_cast<std::size_t>(part.data() - name.data()) + part.size()));
    }
    return usable && parts.front() != "program";
  }

  void choose_files(Handin& handin, Handed& work, std::vector<Leaf>& leaves, const std::string& last_entry) {
    std::size_t total = 0;
    // Source first, so that a pile of other files cannot crowd it out.
    std::stable_partition(leaves.begin(), leaves.end(),
                          [&](const Leaf& leaf) { return may_be_source(suite_.languages, leaf.name); });
    for (Leaf& leaf : leaves) {
      if (!leaf.entry->content) continue;
      if (!is_usable(leaf.name, work.files)) {
        const std::string file = base_name(leaf.name);
        leaf.name = fmt::format(
            "other-{}/{}", work.files.size(),
            file.size() <= 250 && file.size() > 1 ? file : "source" + extension_of(file).substr(0, 8));
      }
      if ((total += leaf.entry->content->size) <= most_source_for_a_student)
        work.files[leaf.name] = *leaf.entry->content;
    }
    for (const Leaf& leaf : leaves) {
      if (!leaf.name.empty() && !may_be_source(suite_.languages, leaf.name)) work.others.push_back(leaf.name);
    }
    const auto submission = intake_.submission_of(work, suite_);
    std::erase_if(work.files, [&](const auto& file) {
      return !submission || (!submission->files.contains(file.first) &&
                             !may_be_source(suite_.languages, file.first) && !is_project_file(file.first));
    });
    Strings others;
    for (const Leaf& leaf : leaves) {
      const bool graded = submission && submission->files.contains(leaf.name);
      if (submission && !graded && may_be_source(suite_.languages, leaf.name) &&
          !is_provided(suite_, leaf.name)) {
        refuse(leaf.shown, handin.student,
               fmt::format("Not graded: {} was taken as the program.", submission->main()));
      } else {
        account(leaf.shown, handin.student, graded ? "graded" : submission ? "unused" : "problem");
      }
      if (!leaf.name.empty() && others.size() < 5) others.push_back(base_name(leaf.name));
    }
    if (submission) return;
    handin.lack = others.empty() ? "No source file was handed in."
                                 : fmt::format("No source file was handed in, only {}.", join(others, ", "));
    const bool any_refused =
        !intake_.roll.problems.empty() && intake_.roll.problems.back().student == handin.student;
    if (any_refused) handin.lack = "No source file could be read. " + intake_.roll.problems.back().reason;
    if (handin.attempts > 1) handin.lack += " Another attempt does not count.";
    if (!any_refused || !leaves.empty())
      intake_.roll.problems.push_back(
          {leaves.empty() ? last_entry : leaves.front().shown, handin.student, handin.lack});
  }

  const Suite& suite_;
  Intake& intake_;
};

using ByStudent = std::map<std::string, std::vector<Item>, bool (*)(std::string_view, std::string_view)>;

// Where the names do not say when, the files' own times do. But files that all carry one time were stamped by
// a download or a copy, and not by their students.
void date_by_files(Intake& intake, const ByStudent& students) {
  Roll& roll = intake.roll;
  std::vector<Instant> times;
  for (const auto& [student, items] : students)
    times.push_back(intake.file_times[student] = std::ranges::max(items, {}, [](const Item& item) {
                                                   return item.entry->modified;
                                                 }).entry->modified);
  constexpr long long time_to_copy = 120;
  if (std::ranges::max(times) - std::ranges::min(times) <= time_to_copy) return;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (!roll.handins[i].handed_in) roll.handins[i].handed_in = times[i];
  }
}

}  // namespace

std::optional<Submission> Intake::submission_of(const Handed& work, const Suite& suite) const {
  FileSet files;
  for (const auto& [name, ticket] : work.files) files[name] = spool.get(ticket);
  for (const std::string& name : work.others) files.try_emplace(name);
  auto submission = assemble(suite, files);
  if (submission) submission->renamed = work.renamed;
  return submission;
}

Intake take_in(const fs::path& path, const Suite& suite, const IntakeOptions& options) {
  Intake intake;
  const auto is_source = [&](const std::string& name) { return may_be_source(suite.languages, name); };
  const std::vector<Entry> entries =
      read_entries(path, {is_source, options.charset, options.skipped_folder}, intake.spool);
  const Download download =
      recognise_download(entries, intake.spool, suite, !fs::is_directory(path), options.lms);
  if (!options.lms.empty() && download.lms != options.lms)
    fail("{}: no name here is like those from {}; check --from, or leave it out", path.string(), options.lms);
  intake.roll = {download.lms, download.assignment, options.due};
  Clerk clerk(suite, intake);
  ByStudent students(natural_less);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    const auto& claim = download.claims[i];
    const bool litter =
        is_litter(entry.name) || (claim && is_litter(claim->file) && download.lms != "folder");
    // A repository with nothing but its .git is still somebody's.
    const bool owned = claim && !claim->student.empty() && !is_litter(claim->student) &&
                       (!litter || contains(entry.name, "/.git"));
    if (owned) {
      students[claim->student].push_back({&entry, *claim});
    } else if (!entry.refusal.empty()) {
      clerk.refuse(entry.name, "", "Refused: " + entry.refusal + ".");
    } else if (litter || entry.name.starts_with('.')) {
      clerk.account(entry.name, "", "litter");
    } else {
      clerk.refuse(entry.name, "", "Not graded: its name does not say whose it is.");
    }
  }
  if (students.empty())
    fail(
        "{}: no submissions were found; give the zip from your LMS, or a folder with a file or folder for "
        "each student",
        path.string());
  for (auto& [student, items] : students) clerk.receive(student, items);
  date_by_files(intake, students);
  return intake;
}

}  // namespace grader
