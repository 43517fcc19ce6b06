#include "classroom/markbook.hpp"

#include <array>

#include "classroom/adjustments.hpp"
#include "classroom/comparison.hpp"
#include "classroom/staleness.hpp"
#include "os/parallel.hpp"
#include "report/writeup.hpp"
#include "source/file_kinds.hpp"
#include "source/source_file.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

auto long_parts_of(Writings& all) {
  return std::array{&all.result.cbor, &all.details.cbor, &all.feedback, &all.plain_feedback};
}

// The roll tells of the latest attempt.
void account_for(const std::string& student, const EarlierAttempt& chosen, ClassResults& results) {
  for (Account& each : results.accounts) {
    if (each.student == student) each.fate = "superseded";
  }
  for (const Account& each : chosen.accounts) {
    const auto known = std::ranges::find(results.accounts, each.entry, &Account::entry);
    (known == results.accounts.end() ? results.accounts.emplace_back() : *known) = each;
  }
  std::erase_if(results.problems, [&](const Problem& each) { return each.student == student; });
  append(results.problems, chosen.problems);
}

void add_problems(const StudentRow& row, std::vector<Problem>& problems) {
  const std::string& student = row.handin.student;
  if (!row.trouble.empty()) problems.push_back({student, student, row.trouble});
  if (!row.stale.empty())
    problems.push_back(
        {student, student,
         fmt::format("Stale: the program has changed since {} was decided. That still counts; add the row "
                     "again to confirm it.",
                     join(row.stale, " and "))});
}

}  // namespace

std::vector<Handin> handins_in(const Manifest& manifest) {
  std::vector<Handin> handins;
  for (std::size_t i = 0; i < manifest.roll.handins.size(); ++i) {
    if (manifest.shard.holds(i)) handins.push_back(manifest.roll.handins[i]);
  }
  return handins;
}

Strings case_names(const Manifest& manifest) {
  Strings names;
  for (const Case& each : manifest.suite.cases) names.push_back(each.name);
  return names;
}

Markbook::Markbook(Manifest manifest) : manifest_(std::move(manifest)), handins_(handins_in(manifest_)) {}

void Markbook::add(const Tool& tool) {
  const std::scoped_lock lock(mutex_);
  manifest_.tools[tool.language] = tool;
}

void Markbook::add(const Handin& handin, std::size_t attempt, Writeup writeup) {
  const Spool::Ticket text = spool_.put(std::exchange(writeup.listing.text, {}));
  Writings writings = std::exchange(writeup.writings, {});
  std::string summaries;
  for (const std::string& line : writings.summaries) summaries += line + "\n";
  Entry added{std::move(writeup), text, {}, spool_.put(summaries)};
  for (const std::string* part : long_parts_of(writings)) added.long_writings.push_back(spool_.put(*part));
  const std::scoped_lock lock(mutex_);
  entries_[slot_of(handin, attempt)] = std::move(added);
  likenesses_.clear();
}

void Markbook::complete(const ResultsFolder& folder, unsigned jobs) {
  const auto load = [&](const Handin& handin, std::size_t attempt) {
    const std::string slot = slot_of(handin, attempt);
    if (auto writeup = folder.load_writeup(slot)) return add(handin, attempt, std::move(*writeup));
    const auto record = folder.load(slot);
    if (!record && attempt < handin.earlier.size()) return;
    if (!record)
      fail("{}: the saved result of {} is missing or damaged; run `grader batch` again",
           folder.path().string(), handin.student);
    add(handin, attempt, writeup_of(handin.at(attempt), record->evidence, record->failure, manifest_.suite));
  };

  older_ = folder.load_older();
  jobs_ = jobs;
  std::vector<std::size_t> absent;
  for (std::size_t i = 0; i < handins_.size(); ++i) {
    if (!entries_.contains(handins_[i].student)) absent.push_back(i);
  }
  parallel_for(absent.size(), jobs, [&](std::size_t i) {
    const Handin& handin = handins_[absent[i]];
    for (std::size_t attempt = 0; attempt <= handin.earlier.size(); ++attempt) load(handin, attempt);
  });
}

const Markbook::Entry& Markbook::entry(std::size_t student, std::size_t attempt) const {
  return entries_.at(slot_of(handins_.at(student), attempt));
}

Listing Markbook::listing_in(const Entry& kept) const {
  Listing whole = kept.listing;
  whole.text = spool_.get(kept.listing_text);
  return whole;
}

Writeup Markbook::writeup(std::size_t student, std::size_t attempt) const {
  const Entry& kept = entry(student, attempt);
  Writings writings{.summaries = lines_of(spool_.get(kept.summaries))};
  auto ticket = kept.long_writings.begin();
  for (std::string* part : long_parts_of(writings)) *part = spool_.get(*ticket++);
  return {kept.key, kept.brief, listing_in(kept), std::move(writings), kept.settled};
}

std::set<std::string> Markbook::mistakes_known(const Manifest* earlier) const {
  std::set<std::string> items;
  if (earlier != nullptr) items.insert(earlier->known_mistakes.begin(), earlier->known_mistakes.end());
  for (const auto& [slot, kept] : entries_) {
    for (const Blame& blame : kept.brief.grounds.mistakes) items.insert("mistake:" + blame.id);
  }
  return items;
}

Adjustments Markbook::checked(std::string_view bytes, const std::string& file,
                              const Manifest* earlier) const {
  if (!bytes.empty()) manifest_.require_evidence(file + ": these results");
  Adjustments adjustments{read_adjustments(bytes, file, manifest_.suite, manifest_.roll), std::string(bytes)};
  // Another shard may have the students who made it.
  if (manifest_.shard.count == 1) require_known_mistakes(adjustments.rows, file, mistakes_known(earlier));
  return adjustments;
}

StudentMark Markbook::mark_of(std::size_t student, const Ledger& ledger) const {
  const Handin& handin = handins_[student];
  std::vector<const Grounds*> attempts;
  for (std::size_t attempt = 0; attempt <= handin.earlier.size(); ++attempt) {
    const auto found = entries_.find(slot_of(handin, attempt));
    attempts.push_back(found == entries_.end() ? nullptr : &found->second.brief.grounds);
  }
  return mark_student(handin, attempts, manifest_.suite, manifest_.roll, ledger);
}

std::vector<std::optional<double>> Markbook::scores(const Adjustments& adjustments) const {
  const Ledger ledger(adjustments.rows);
  std::vector<std::optional<double>> all;
  for (std::size_t i = 0; i < handins_.size(); ++i) all.push_back(marked_alone(i, ledger).row.standing.score);
  return all;
}

MarkedStudent Markbook::marked_alone(std::size_t student, const Ledger& ledger) const {
  if (const auto& row = entry(student, SIZE_MAX).settled) return {.row = *row};
  StudentMark mark = mark_of(student, ledger);
  const Brief& brief = entry(student, mark.attempt).brief;
  return marked_student(handins_[student], brief, std::move(mark), manifest_.suite, {});
}

const Resemblances& Markbook::likeness_for(const std::vector<std::size_t>& attempts) const {
  const std::scoped_lock lock(mutex_);
  if (likenesses_.contains(attempts)) return likenesses_.at(attempts);
  ClassPrograms students{attempts.size(), [&](std::size_t i) { return listing_in(entry(i, attempts[i])); }};
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    students.briefs.push_back(&entry(i, attempts[i]).brief);
    if (!handins_[i].at(attempts[i]).is_read_in_full()) students.unread.insert(i);
  }
  Strings given = manifest_.starters;
  for (const auto& [name, bytes] : manifest_.suite.provided_files) {
    if (may_be_source(manifest_.suite.languages, name))
      given.push_back(read_source(bytes, manifest_.suite.encoding).text);
  }
  return likenesses_[attempts] = compare_programs(students, older_, given, jobs_);
}

MarkedClass Markbook::marked(const Adjustments& adjustments, const Manifest* earlier) const {
  const Roll& roll = manifest_.roll;
  MarkedClass all{
      {manifest_.suite.name, case_names(manifest_), manifest_.max_score, roll.lms, {}, roll.accounts}};
  std::ranges::copy_if(roll.problems, std::back_inserter(all.results.problems), [&](const Problem& problem) {
    return problem.student.empty() ? manifest_.shard.index == 1 : entries_.contains(problem.student);
  });
  const Ledger ledger(adjustments.rows);
  Staleness staleness(adjustments.rows, {&manifest_, earlier});
  std::vector<std::size_t> attempts;
  for (std::size_t i = 0; i < handins_.size(); ++i) {
    const Handin& handin = handins_[i];
    if (const auto& row = entry(i, SIZE_MAX).settled) {
      all.students.push_back({.row = *row});
      attempts.push_back(0);
      continue;
    }
    StudentMark mark = mark_of(i, ledger);
    const std::size_t attempt = attempts.emplace_back(mark.attempt);
    const Brief& brief = entry(i, attempt).brief;
    // A new row was written by someone who saw the last results, unless those were of another attempt.
    std::string seen = brief.source_digest;
    if (earlier != nullptr && earlier->standings.contains(handin.student)) {
      const std::string& shown = earlier->standings.at(handin.student).source_digest;
      if (!shown.empty() && shown != entry(i, SIZE_MAX).brief.source_digest) seen = shown;
    }
    Strings stale = staleness.stale_items(handin.student, seen, brief.source_digest);
    if (attempt < handin.earlier.size()) account_for(handin.student, handin.earlier[attempt], all.results);
    all.students.push_back(marked_student(handin, brief, std::move(mark), manifest_.suite, std::move(stale)));
  }
  for (const MarkedStudent& student : all.students) {
    add_problems(all.results.rows.emplace_back(student.row), all.results.problems);
    if (!student.undecided.empty()) all.results.undecided[student.row.handin.student] = student.undecided;
  }
  all.decided_for = staleness.decided_for();
  all.results.likeness = likeness_for(attempts);
  return all;
}

}  // namespace grader
