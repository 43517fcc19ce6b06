#include "classroom/marking.hpp"

#include <atomic>
#include <set>
#include <stdexcept>

#include "mark/lateness.hpp"
#include "os/installation.hpp"
#include "os/parallel.hpp"
#include "os/system_error.hpp"
#include "report/writeup.hpp"
#include "source/file_kinds.hpp"
#include "text/digest.hpp"

namespace grader {
namespace {

std::size_t count_new_runs(const Evidence& evidence, const Evidence& earlier) {
  std::set<std::string> known;
  for (const auto& [name, run] : earlier.runs) known.insert(run.key + run.watched_for);
  for (const Probe& probe : earlier.probes) known.insert(digest_of(probe.key, probe.ask));
  std::size_t count = 0;
  for (const auto& [name, run] : evidence.runs) count += known.contains(run.key + run.watched_for) ? 0U : 1U;
  for (const Probe& probe : evidence.probes)
    count += known.contains(digest_of(probe.key, probe.ask)) ? 0U : 1U;
  return count;
}

struct Examined {
  Record record;
  bool lacks_explanations = false;
};

// A failure of the grader is recorded against nobody's mark, and is tried again by the next run. So is a
// record that lacks any of its explanations.
Examined examine_one(Examiner& examiner, const std::optional<Submission>& submission, const Examination& how,
                     const std::string& key, bool may_put_off) {
  if (!submission) return {{key}};
  try {
    const std::size_t failures_before = system_failures;
    const auto subject = examiner.subject({submission->main(), *submission});
    auto [evidence, is_put_off] = may_put_off ? examiner.examine_for_a_mark(*subject, how)
                                              : std::pair(examiner.examine(*subject, how), false);
    const bool was_stopped =
        std::ranges::any_of(evidence.builds, [](const Built& each) { return each.stopped.has_value(); });
    const bool is_whole = !was_stopped && !is_put_off && system_failures == failures_before;
    return {{is_whole ? key : "", std::move(evidence)}, is_put_off};
  } catch (const std::exception& error) {
    return {{.evidence = {.label = submission->main(), .submission = submission}, .failure = error.what()}};
  }
}

// A rule that could not be checked holds a mark back only if it has a price. Counting slips keeps some
// mistakes apart, and each may want its own probe.
std::string key_of_writeup(const std::string& key, const Writeup& writeup, const Suite& suite) {
  std::string priced;
  for (const Rule& rule : suite.rules) priced += rule.deduction > 0 ? '1' : '0';
  return key.empty() ? ""
                     : digest_of(key, priced, suite.rubric.slips && !writeup.brief.grounds.mistakes.empty());
}

// An extension can make any attempt the last on time. Commits are too many for that, so of those it is only
// the ones that an extension by whole days would choose.
std::set<std::size_t> attempts_that_may_count(const Handin& handin, const Roll& roll, const Rubric& rubric,
                                              const Ledger& ledger) {
  Decisions decisions = ledger.for_student(handin.student);
  std::set<std::size_t> all;
  const auto add_those_marked = [&] {
    for (const std::size_t index : attempts_to_mark(handin, roll, rubric, decisions)) all.insert(index);
  };
  add_those_marked();
  if (!rubric.late) return all;
  if (handin.origin.commit.id.empty()) {
    for (std::size_t i = 0; rubric.late->attempt != LatePolicy::Choice::latest && i < handin.earlier.size();
         ++i)
      all.insert(i);
    return all;
  }
  constexpr long long longest_extension_in_days = 366;
  decisions.erase("attempt");
  for (const auto due : std::set{deadline_for(std::string(everyone), roll, ledger),
                                 deadline_for(handin.student, roll, ledger)}) {
    for (long long days = 0; due && days <= longest_extension_in_days; ++days) {
      const Instant moved = end_of_late_day(*due, days, roll);
      decisions["due"] = {.student = handin.student, .number = static_cast<double>(moved)};
      add_those_marked();
      if (moved >= handin.handed_in) break;
    }
  }
  return all;
}

}  // namespace

ClassExaminer::ClassExaminer(Examiner& examiner, const Intake& intake, const ResultsFolder& folder,
                             Markbook& book, bool tries_fixes)
    : examiner_(examiner),
      intake_(intake),
      folder_(folder),
      book_(book),
      tries_fixes_(tries_fixes),
      basis_(digest_of(build_stamp(), without_prices(without_whereabouts(examiner.suite())),
                       examiner.reference_identity(), examiner.identity(), tries_fixes)) {}

void ClassExaminer::examine_attempt(std::size_t position, std::size_t attempt, bool may_put_off) {
  const Suite& suite = examiner_.suite();
  const Handin& handin = intake_.roll.handins[position];
  const std::string slot = slot_of(handin, attempt);
  const auto submission = intake_.submission_of(intake_.handed[position][attempt], suite);
  if (submission) {
    // The class has one tool on record, though a program's imports may lead to another.
    Language language = submission->language;
    language.imported.clear();
    if (const auto tool = tool_if_any(language, examiner_.workshop())) book_.add(*tool);
  }
  const std::string key = digest_of(
      basis_, submission, submission ? identity_of_tools(submission->language, examiner_.workshop()) : "",
      handin.at(attempt).lack, handin.at(attempt).arrival);
  Writeup writeup = folder_.load_writeup(slot).value_or(Writeup{});
  if (!writeup.key.empty() && writeup.key == key_of_writeup(key, writeup, suite)) {
    if (attempt == handin.earlier.size()) ++reused_;
    return book_.add(handin, attempt, std::move(writeup));
  }
  const Record earlier = folder_.load(slot).value_or(Record{});
  // Saving a record without them would lose the probes that still hold.
  may_put_off = may_put_off && earlier.evidence.probes.empty();
  const auto [record, is_put_off] = examine_one(examiner_, submission,
                                                {.jobs = examiner_.jobs(),
                                                 .with_hidden = true,
                                                 .tries_fixes = tries_fixes_,
                                                 .records_steps = true,
                                                 .earlier = &earlier.evidence},
                                                key, may_put_off);
  runs_ += count_new_runs(record.evidence, earlier.evidence);
  writeup = writeup_of(handin.at(attempt), record.evidence, record.failure, suite);
  writeup.key = key_of_writeup(record.key, writeup, suite);
  folder_.save(slot, record);
  folder_.save_writeup(slot, writeup);
  book_.add(handin, attempt, std::move(writeup));
  const std::scoped_lock lock(mutex_);
  if (is_put_off) put_off_.emplace_back(position, attempt);
}

void ClassExaminer::mark(const Ledger& ledger, bool may_put_off, const std::function<void()>& on_each) {
  parallel_for(intake_.handed.size(), examiner_.jobs(), [&](std::size_t position) {
    if (!book_.manifest().shard.holds(position)) return;
    const Handin& handin = intake_.roll.handins[position];
    const Attempts& attempts = intake_.handed[position];
    const auto counted = attempts_that_may_count(handin, intake_.roll, examiner_.suite().rubric, ledger);
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      const bool is_wanted = i + 1 == attempts.size() || counted.contains(i) || attempts[i].is_carried_over ||
                             folder_.holds(slot_of(handin, i));
      if (is_wanted && !attempts[i].is_lost) examine_attempt(position, i, may_put_off && tries_fixes_);
    }
    on_each();
  });
}

void ClassExaminer::explain(const std::function<void()>& on_each) {
  const auto open = std::exchange(put_off_, {});
  parallel_for(open.size(), examiner_.jobs(), [&](std::size_t i) {
    examine_attempt(open[i].first, open[i].second, false);
    on_each();
  });
}

Manifest manifest_of(Examiner& examiner, const Intake& intake, Shard shard, const Strings& starters) {
  Manifest manifest{.suite = without_whereabouts(examiner.suite()),
                    .max_score = examiner.suite().max_score(),
                    .roll = intake.roll,
                    .shard = shard,
                    .grader = build_stamp(),
                    .options_digest = examiner.identity(),
                    .starters = starters};
  manifest.suite_digest = digest_of(manifest.suite);
  manifest.suite.defaults = {};
  for (auto& [name, bytes] : manifest.suite.provided_files) {
    if (!may_be_source(manifest.suite.languages, name)) bytes.clear();
  }
  for (Case& each : manifest.suite.cases) each.conditions.files.clear();
  Digest submissions;
  for (std::size_t i = 0; i < intake.handed.size(); ++i) {
    // Not the time itself, which another machine's copy of the files need not keep.
    const Handin& handin = intake.roll.handins[i];
    submissions.add(handin.student, handin.full_name, handin.attempt, handin.attempts,
                    is_late(handin, intake.roll));
    for (const auto& [name, ticket] : intake.handed[i].back().files)
      submissions.add(name, intake.spool.get(ticket));
  }
  manifest.submissions_digest = submissions.hex();
  return manifest;
}

}  // namespace grader
