#include <fmt/format.h>

#include "classroom/marking.hpp"
#include "classroom/publish.hpp"
#include "cli/class_options.hpp"
#include "mark/lateness.hpp"
#include "os/progress.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Shard shard_from(const Invocation& call) {
  const std::string text = call.text("shard", "1/1");
  const auto parts = split(text, '/');
  const Shard shard{parse_number<std::size_t>(parts.front()).value_or(0),
                    parse_number<std::size_t>(parts.back()).value_or(0)};
  if (parts.size() != 2 || shard.index < 1 || shard.index > shard.count || shard.count > 10'000)
    fail("--shard cannot be {}; write I/N with I from 1 to N, such as 2/8", in_quotes(text));
  return shard;
}

int run_batch(const Invocation& call) {
  const fs::path submissions = call.operands[1];
  const fs::path out = call.required("out");
  const Shard shard = shard_from(call);
  const IntakeOptions reading = intake_options_from(call);
  const auto examiner =
      open_examiner(call, load_suite(call.operands[0]), Whose::other_peoples, {submissions, out});
  const Suite& suite = examiner->suite();
  const Intake intake = take_in(submissions, suite, reading);
  if (reading.due && !is_late(intake.roll.handins.front(), reading.due))
    call.errors << "grader: warning: these files do not say when they were handed in, so --due marks nothing "
                   "as late\n";
  examiner->complete_cases();
  examiner->require_passing_reference();
  Manifest manifest = manifest_of(*examiner, intake, shard, starter_from(call, suite));
  const auto roster = roster_from(call, manifest);

  const ResultsFolder folder(out, ResultsFolder::Use::write);
  folder.mark_unfinished();
  const std::size_t count = handins_in(manifest).size();
  call.errors << fmt::format("Found {} ({}).\n", plural(intake.handed.size(), "student"), intake.roll.lms);
  Publication publication(folder, std::move(manifest));
  MarkingTotals totals;
  {
    Progress progress(call.errors, "Grading", count);
    totals = examine_class(*examiner, intake, shard, folder, [&](const Handin& handin, Record record) {
      publication.add(handin, std::move(record));
      progress.step();
    });
  }
  if (folder.load_manifest() || totals.reused > 0)
    call.errors << fmt::format("{} of {} unchanged since the last run; {} made.\n", totals.reused, count,
                               plural(totals.runs, "run"));
  return publish_and_tell(call, publication, roster);
}

}  // namespace

Command batch_command() {
  return {"batch",
          "grade a class, from the LMS download to the marks",
          {"SUITE SUBMISSIONS --out DIR     (a Blackboard, Canvas or Moodle zip, or a folder)"},
          "lab1 download.zip --out marks --roster grades.csv",
          2,
          2,
          with_running_options({out_option,
                                roster_option,
                                column_option,
                                {"due", "TIME", "mark later work as late, as in \"2025-03-04 23:59\""},
                                {"shard", "I/N", "grade only part I of N; see `grader merge`"},
                                charset_option,
                                from_option(),
                                starter_option}),
          run_batch};
}

}  // namespace grader
