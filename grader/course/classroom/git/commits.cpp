#include "classroom/git/commits.hpp"

#include <fmt/chrono.h>

#include "classroom/clerk.hpp"
#include "source/file_kinds.hpp"
#include "source/source_file.hpp"
#include "text/digest.hpp"

namespace grader {
namespace {

// On the committer's own clock, as git shows it, so that every machine gives an attempt the same name.
std::string date_of_commit(const GitCommit& commit) {
  constexpr long long year_9999 = 253'370'764'800;
  const std::time_t on_their_clock = std::clamp(commit.time, 0LL, year_9999) + 60LL * commit.offset;
  return fmt::format("{:%Y-%m-%d %H:%M} {}{:02}{:02}", fmt::gmtime(on_their_clock),
                     commit.offset < 0 ? '-' : '+', std::abs(commit.offset) / 60,
                     std::abs(commit.offset) % 60);
}

class CommitClerk {
 public:
  CommitClerk(const ReadClone& read, const Suite& suite, const Starter& starter, Intake& intake)
      : read_(read), suite_(suite), starter_(starter), intake_(intake), entries_(read.entries) {
    for (Entry& entry : entries_) entry.name = folder_ + "/" + entry.name;
  }

  History receive() {
    const auto& [owner, clone, entries, uncommitted] = read_;
    if (!owner.twins.empty())
      return {in_doubt(fmt::format("{} and {} are one student's. Keep only the clone that counts.", folder_,
                                   join(owner.twins, " and ")))};
    if (owner.is_absent)
      return {
          in_doubt("Their work is recorded, but they have no clone here. Clone it, or take out their row.")};
    if (!clone.refusal.empty())
      return {in_doubt(fmt::format("{} cannot be read as a clone: {}. Clone it again, or decide the score.",
                                   folder_, clone.refusal))};
    if (owner.recorded.empty()) {
      for (const GitCommit& commit : clone.history) add(commit);
    } else {
      add_recorded();
    }
    return std::move(history_);
  }

 private:
  // A row with no commit is about the latest, and one with no time says that its commit was on time.
  void add_recorded() {
    std::vector<std::pair<const RecordedRow*, const GitCommit*>> rows;
    auto named = read_.clone.named.begin();
    for (const RecordedRow& row : read_.owner.recorded)
      rows.emplace_back(&row, row.commit.empty() ? &read_.clone.latest_by_a_person() : &*named++);
    std::ranges::stable_sort(rows, {}, [&](const auto& each) {
      return std::pair(each.first->time ? each.first->time : intake_.roll.due, each.second->time);
    });
    std::set<std::string> seen;
    for (const auto& [row, commit] : rows) {
      if (!seen.insert(commit->id).second) continue;
      EarlierAttempt& facts = add(*commit);
      facts.attempt = fmt::format("commit {}, recorded {}", commit->id.substr(0, 10),
                                  row->time ? row->time_text : "as on time");
      facts.handed_in = row->time;
      if (!row->time) facts.flagged_late = false;
      facts.origin.commit.is_recorded = true;
    }
  }

  EarlierAttempt& add(const GitCommit& commit) {
    Attempt attempt =
        commit.damage.empty()
            ? receive_files(commit)
            : in_doubt(fmt::format(
                  "Commit {} of {} cannot be read: {}. Clone it again, or decide the `attempt` or the score.",
                  commit.id.substr(0, 10), folder_, commit.damage));
    EarlierAttempt& facts = attempt.facts;
    facts.attempt = fmt::format("commit {}, dated {}", commit.id.substr(0, 10), date_of_commit(commit));
    facts.handed_in = commit.time;
    facts.origin = {.digest = digest_of_work(attempt, commit), .place = digest_of(lower(folder_))};
    has_begun_ = has_begun_ || !(commit.is_a_bots || is_the_starter(attempt, commit));
    facts.origin.commit = {.id = commit.id, .is_given = commit.is_a_bots || !has_begun_};
    if (read_.owner.recorded.empty())
      facts.origin.commit.merged.assign(commit.merged.begin(), commit.merged.end());
    return history_.emplace_back(std::move(attempt)).facts;
  }

  [[nodiscard]] Attempt in_doubt(const std::string& why) const {
    return {{.lack = why,
             .accounts = {{folder_, read_.owner.student, "problem"}},
             .arrival = Arrival::in_doubt,
             .origin = {.place = digest_of(lower(folder_))}}};
  }

  // The clerk of any download decides what the program is, and what became of each file.
  Attempt receive_files(const GitCommit& commit) {
    const std::string& student = read_.owner.student;
    const Entry nothing{.name = folder_ + "/.git/"};
    std::vector<ClaimedEntry> items;
    std::string submodule;
    for (const std::size_t index : commit.files) {
      const GitFile& file = read_.clone.files[index];
      if (file.kind == GitFile::Kind::submodule) {
        if (!has_begun_ && (commit.is_a_bots || starter_.commits.contains(commit.id)))
          given_submodules_.insert(file.path);
        if (given_submodules_.contains(file.path)) continue;
        submodule = read_.entries[index].name;
      }
      items.push_back(
          {&entries_[index], {.student = student, .attempt = commit.id, .file = read_.entries[index].name}});
    }
    if (items.empty())
      items.push_back({&nothing, {.student = student, .attempt = commit.id, .file = ".git/"}});
    Roll others = std::exchange(intake_.roll, {});
    receive_student(student, items, suite_, nullptr, "", intake_);
    const Roll own = std::exchange(intake_.roll, std::move(others));
    const Handin& handin = own.handins.front();
    Attempt attempt{
        {.lack = handin.lack, .accounts = own.accounts, .problems = own.problems, .arrival = handin.arrival},
        std::move(intake_.handed.back().front())};
    intake_.handed.pop_back();
    if (!submodule.empty() && attempt.facts.arrival == Arrival::as_files) {
      attempt.facts.arrival = Arrival::in_part;
      attempt.facts.lack = fmt::format(
          "{} is a submodule, which may hold a part of the program. Look at it, and decide the score.",
          submodule);
    }
    return attempt;
  }

  // Two commits with the same one get the same verdicts.
  [[nodiscard]] std::string digest_of_work(const Attempt& attempt, const GitCommit& commit) const {
    Digest digest;
    const auto program = attempt.facts.arrival == Arrival::as_files
                             ? intake_.submission_of(attempt.work, suite_)
                             : std::nullopt;
    if (program) return digest_of(*program);
    for (const auto& [name, ticket] : attempt.work.files) {
      if (!is_provided(suite_, name)) digest.add(name, intake_.spool.get(ticket));
    }
    for (const std::size_t index : commit.files) {
      if (!entries_[index].refusal.empty() && attempt.facts.arrival != Arrival::as_files)
        digest.add(read_.clone.files[index].id);
    }
    return digest.add(commit.damage.empty() ? "" : commit.id).hex();
  }

  // Asked only until one is not.
  [[nodiscard]] bool is_the_starter(const Attempt& attempt, const GitCommit& commit) const {
    if (starter_.commits.contains(commit.id)) return true;
    if (!history_.empty() && history_.back().facts.origin.digest == attempt.facts.origin.digest) return true;
    return attempt.facts.arrival == Arrival::as_files &&
           std::ranges::all_of(attempt.work.files, [&](const auto& file) {
             return is_provided(suite_, file.first) || is_project_file(file.first) ||
                    has(starter_.texts, read_source(intake_.spool.get(file.second), suite_.encoding).text);
           });
  }

  const ReadClone& read_;
  const Suite& suite_;
  const Starter& starter_;
  Intake& intake_;
  std::string folder_ = entry_name(read_.owner.folder.filename(), {});
  // Under the names that the roll has for them.
  std::vector<Entry> entries_;
  History history_;
  // The student has changed the source.
  bool has_begun_ = false;
  std::set<std::string> given_submodules_;
};

}  // namespace

History attempts_in_clone(const ReadClone& read, const Suite& suite, const Starter& starter, Intake& intake) {
  return CommitClerk(read, suite, starter, intake).receive();
}

}  // namespace grader
