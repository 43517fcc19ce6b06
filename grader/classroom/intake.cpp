#include "classroom/intake.hpp"

#include <fmt/chrono.h>
#include <re2/re2.h>

#include <set>

#include "support/error.hpp"
#include "support/unicode.hpp"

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

std::string local_time(long long seconds) {
  const auto moment = static_cast<std::time_t>(seconds);
  std::tm fields{};
  ::localtime_r(&moment, &fields);
  return fmt::format("{:%Y-%m-%d %H:%M:%S}", fields);
}

class Clerk {
 public:
  Clerk(const Suite& suite, Intake& intake) : suite_(suite), intake_(intake) {}

  void account(const std::string& entry, const std::string& student, const std::string& fate) {
    intake_.accounts.push_back({entry, student, fate});
  }

  void refuse(const std::string& entry, const std::string& student, const std::string& reason) {
    account(entry, student, "problem");
    intake_.problems.push_back({entry, student, reason});
  }

  void receive(const std::string& student, std::vector<Item>& items) {
    Handin handin{.student = student};
    std::set<std::string> attempts;
    for (const Item& item : items) attempts.insert(item.claim.attempt);
    handin.attempt = *attempts.rbegin();
    handin.attempts = attempts.size();
    if (intake_.lms == "canvas") restore_canvas_names(items);
    std::vector<Leaf> leaves;
    for (const auto& [entry, claim] : items) {
      if (!claim.full_name.empty()) handin.full_name = claim.full_name;
      if (intake_.lms == "canvas") handin.late = handin.late.value_or(false) || claim.late;
      const bool uploaded_again = std::ranges::any_of(items, [&own = claim](const Item& other) {
        return other.claim.file == own.file && other.claim.upload > own.upload;
      });
      if (claim.attempt != handin.attempt || uploaded_again) {
        account(entry->name, student, "superseded");
      } else if (claim.is_receipt) {
        account(entry->name, student, "receipt");
      } else {
        handin.renamed = handin.renamed || (claim.renamed && !entry->is_archive);
        collect(*entry, entry->name, claim.file, student, leaves);
      }
    }
    choose_files(handin, leaves, items.back().entry->name);
    intake_.handins.push_back(std::move(handin));
  }

 private:
  // Canvas adds "-1" to a name that was uploaded before, which looks the same as a real "part-1.cpp".
  void restore_canvas_names(std::vector<Item>& items) const {
    static const RE2 numbered(R"((.+)-\d+(\.[^.]+))");
    for (Item& item : items) {
      std::string stem;
      std::string extension;
      if (!RE2::FullMatch(item.claim.file, numbered, &stem, &extension)) continue;
      const auto mentions_it = [&](const Item& other) {
        if (&other == &item || !other.entry->content) return false;
        const std::string text = intake_.spool.get(*other.entry->content);
        return other.claim.file == stem + extension ||
               contains(text, fmt::format("\"{}{}\"", stem, extension)) ||
               (extension == ".py" && (contains(text, "import " + stem) || contains(text, "from " + stem)));
      };
      if (lower(stem + extension) == lower(suite_.submission) || std::ranges::any_of(items, mentions_it))
        item.claim.file = stem + extension;
    }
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

  void choose_files(Handin& handin, std::vector<Leaf>& leaves, const std::string& last_entry) {
    std::size_t total = 0;
    // Source first, so that a pile of other files cannot crowd it out.
    std::stable_partition(leaves.begin(), leaves.end(),
                          [&](const Leaf& leaf) { return may_be_source(suite_, leaf.name); });
    for (Leaf& leaf : leaves) {
      if (!leaf.entry->content) continue;
      if (!is_usable(leaf.name, handin.files)) {
        const std::string file = base_name(leaf.name);
        leaf.name = fmt::format(
            "other-{}/{}", handin.files.size(),
            file.size() <= 250 && file.size() > 1 ? file : "source" + extension_of(file).substr(0, 8));
      }
      if ((total += leaf.entry->content->size) <= most_source_for_a_student)
        handin.files[leaf.name] = *leaf.entry->content;
    }
    const auto submission = intake_.submission_of(handin, suite_);
    std::erase_if(handin.files, [&](const auto& file) {
      return !submission || (!submission->files.contains(file.first) && !may_be_source(suite_, file.first) &&
                             !is_project_file(file.first));
    });
    Strings others;
    for (const Leaf& leaf : leaves) {
      const bool graded = submission && submission->files.contains(leaf.name);
      if (submission && !graded && may_be_source(suite_, leaf.name)) {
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
    const bool any_refused = !intake_.problems.empty() && intake_.problems.back().student == handin.student;
    if (any_refused) handin.lack = "No source file could be read. " + intake_.problems.back().reason;
    if (handin.attempts > 1) handin.lack += " An earlier attempt does not count.";
    if (!any_refused || !leaves.empty())
      intake_.problems.push_back(
          {leaves.empty() ? last_entry : leaves.front().shown, handin.student, handin.lack});
  }

  const Suite& suite_;
  Intake& intake_;
};

using ByStudent = std::map<std::string, std::vector<Item>, bool (*)(std::string_view, std::string_view)>;

// Files that all carry one time were stamped by a download or a copy, not by their students.
void mark_late(Intake& intake, const ByStudent& students, const std::string& due) {
  std::vector<long long> times;
  for (const auto& [student, items] : students)
    times.push_back(
        std::ranges::max(items, {}, [](const Item& item) { return item.entry->modified; }).entry->modified);
  constexpr long long time_to_copy = 120;
  const bool times_tell =
      intake.lms != "canvas" && std::ranges::max(times) - std::ranges::min(times) > time_to_copy;
  for (std::size_t i = 0; i < times.size(); ++i) {
    Handin& handin = intake.handins[i];
    if (!handin.attempt.empty() || times_tell)
      handin.late = (handin.attempt.empty() ? local_time(times[i]) : handin.attempt) > due;
  }
}

}  // namespace

std::optional<Submission> Intake::submission_of(const Handin& handin, const Suite& suite) const {
  FileSet files;
  for (const auto& [name, ticket] : handin.files) files[name] = spool.get(ticket);
  auto submission = assemble(suite, files);
  if (submission) submission->renamed = handin.renamed;
  return submission;
}

Intake take_in(const fs::path& path, const Suite& suite, const IntakeOptions& options) {
  Intake intake;
  const auto is_source = [&](const std::string& name) { return may_be_source(suite, name); };
  const std::vector<Entry> entries =
      read_entries(path, {is_source, options.charset, options.skipped_folder}, intake.spool);
  const Download download = recognise_download(entries, intake.spool, !fs::is_directory(path), options.lms);
  if (!options.lms.empty() && download.lms != options.lms)
    fail("{}: no name here is like those from {}; check --from, or leave it out", path.string(), options.lms);
  intake.lms = download.lms;
  intake.assignment = download.assignment;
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
  if (!options.due.empty()) mark_late(intake, students, options.due);
  return intake;
}

std::string parse_due(const std::string& text) {
  static const RE2 pattern(
      R"((\d{4})-(\d\d)-(\d\d)(?:[T -]([01]\d|2[0-3])[:-]([0-5]\d)(?:[:-]([0-5]\d))?)?)");
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  std::string hour;
  std::string minute;
  std::string second;
  if (!RE2::FullMatch(text, pattern, &year, &month, &day, &hour, &minute, &second) ||
      !std::chrono::year_month_day(std::chrono::year(year), std::chrono::month(month), std::chrono::day(day))
           .ok()) {
    fail("--due cannot be {}; write 2025-03-04 or \"2025-03-04 23:59\", in the time zone of the LMS",
         in_quotes(text));
  }
  return fmt::format("{} {}:{}:{}", text.substr(0, 10), hour.empty() ? "23" : hour,
                     minute.empty() ? "59" : minute, second.empty() ? "59" : second);
}

}  // namespace grader
