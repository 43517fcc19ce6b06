#include "classroom/marking.hpp"

#include "source/assemble.hpp"

#include <atomic>
#include <set>
#include <stdexcept>

#include "mark/lateness.hpp"
#include "mark/marks.hpp"
#include "os/installation.hpp"
#include "os/parallel.hpp"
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

// A failure of the grader is recorded against nobody's mark, and is tried again by the next run.
Record examine_one(Examiner& examiner, const std::optional<Submission>& submission, const Evidence& earlier,
                   const std::string& key) {
  if (!submission) return {key};
  try {
    Evidence evidence = examiner.examine(*examiner.subject({submission->main(), *submission}),
                                         {.with_hidden = true, .earlier = &earlier});
    const bool was_stopped =
        std::ranges::any_of(evidence.builds, [](const Built& each) { return each.stopped.has_value(); });
    return {was_stopped ? "" : key, std::move(evidence)};
  } catch (const std::exception& error) {
    return {.evidence = {.label = submission->main(), .submission = submission}, .failure = error.what()};
  }
}

}  // namespace

MarkingTotals examine_class(Examiner& examiner, const Intake& intake, Shard shard,
                            const ResultsFolder& folder,
                            const std::function<void(const Handin&, Record)>& on_each) {
  const std::string basis = digest_of(build_stamp(), without_whereabouts(examiner.suite()),
                                      examiner.reference_identity(), examiner.identity());
  std::atomic<std::size_t> reused = 0;
  std::atomic<std::size_t> runs = 0;
  parallel_for(intake.handed.size(), examiner.jobs(), [&](std::size_t position) {
    if (!shard.holds(position)) return;
    const std::string& student = intake.roll.handins[position].student;
    const auto submission = intake.submission_of(intake.handed[position], examiner.suite());
    const std::string key =
        digest_of(basis, submission, submission ? identity_of_tools(submission->language) : "");
    Record record = folder.load(student).value_or(Record{});
    if (record.key == key) {
      ++reused;
    } else {
      const Record earlier = std::exchange(record, examine_one(examiner, submission, record.evidence, key));
      folder.save(student, record);
      runs += count_new_runs(record.evidence, earlier.evidence);
    }
    on_each(intake.roll.handins[position], std::move(record));
  });
  return {reused, runs};
}

Manifest manifest_of(Examiner& examiner, const Intake& intake, Shard shard, const std::string& starter) {
  Manifest manifest{.suite = without_whereabouts(examiner.suite()),
                    .max_score = max_score_of(examiner.suite()),
                    .roll = intake.roll,
                    .shard = shard,
                    .starter = starter,
                    .grader = build_stamp(),
                    .options_digest = examiner.identity()};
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
                    is_late(handin, intake.roll.due));
    for (const auto& [name, ticket] : intake.handed[i].files) submissions.add(name, intake.spool.get(ticket));
  }
  manifest.submissions_digest = submissions.hex();
  return manifest;
}

}  // namespace grader
