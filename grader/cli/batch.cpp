#include <fmt/format.h>

#include "classroom/adjustments.hpp"
#include "classroom/carry_over.hpp"
#include "classroom/git/clones.hpp"
#include "classroom/git/regrade.hpp"
#include "classroom/marking.hpp"
#include "classroom/publish.hpp"
#include "cli/class_options.hpp"
#include "mark/lateness.hpp"
#include "os/progress.hpp"
#include "os/system_error.hpp"
#include "store/suite_files.hpp"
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

void warn_of_unknown_times(const Invocation& call, const Roll& roll, const Rubric& rubric,
                           const Ledger& ledger) {
  Strings undated;
  for (const Handin& handin : roll.handins) {
    if (lateness_of(handin, roll, rubric, ledger.for_student(handin.student)).is_undated)
      undated.push_back(handin.student);
  }
  if (undated.empty() || roll.lms == "git") return;
  const Lms* lms = lms_called(roll.lms);
  const std::string remedy = lms != nullptr ? lms->for_times
                             : is_a_folder_of_clones(call.operands[1])
                                 ? ""
                                 : "if the files' own times are those of handing in, add --file-times";
  call.errors << fmt::format(
      "grader: warning: {} do not say when they were handed in, so {}{}\n",
      undated.size() == roll.handins.size() ? "these files" : "the files of " + some_of(undated),
      rubric.late && rubric.late->has_a_cost() ? "their marks wait for a time" : "none is marked as late",
      remedy.empty() ? "" : "; " + remedy);
}

// Without --from git a clone is only its files, and nothing tells that they are late.
void warn_of_clones(const Invocation& call, const Rubric& rubric) {
  if (call.has_option("from") || !is_a_folder_of_clones(call.operands[1])) return;
  const bool chooses_blindly =
      rubric.late && rubric.late->attempt != LatePolicy::Choice::latest && !rubric.late->has_a_cost();
  if (chooses_blindly || call.has_option("file-times"))
    fail(
        "{}: these are clones, whose files do not say when they were committed; add --from git to mark "
        "commits, or "
        "--from folder to mark the files as they are",
        call.operands[1]);
  call.errors
      << "grader: warning: these are clones, and their files are marked as they are now; to mark commits by "
         "their dates, add --from git\n";
}

// The class of the last run, if this one is of clones.
Roll earlier_clones(const IntakeOptions& reading, const fs::path& out) {
  if (reading.lms != "git" || !fs::exists(out / "state/class")) return {};
  return ResultsFolder(out, ResultsFolder::Use::read).load_manifest().value_or(Manifest{}).roll;
}

void keep_earlier_students(const Invocation& call, Intake& intake, const ResultsFolder& folder,
                           const std::optional<Roster>& roster, const Suite& suite) {
  const auto earlier = folder.load_manifest();
  if (!earlier && folder.has_published() && folder.holds_more_than(slots_of(intake.roll.handins)))
    fail(
        "{}: the list of this class is damaged, and the download lacks some who were graded here; give the "
        "whole download, or add --drop-missing",
        folder.path().string());
  if (!earlier || earlier->shard.count > 1) return;
  const auto [kept, with_more_attempts, with_a_later_one] =
      carry_over(intake, *earlier, folder, suite, call.has_option("file-times"));
  if (!kept.empty() && roster && earlier->upload && !earlier->upload->column.empty() &&
      earlier->upload->column != roster->file().column)
    fail(
        "{}: these results went into the column {}, and hold students whom this download lacks; for {}, "
        "choose another --out, or add --drop-missing",
        folder.path().string(), in_quotes(earlier->upload->column, 100),
        in_quotes(roster->file().column, 100));
  if (!with_more_attempts.empty())
    call.errors << fmt::format(
        "Kept attempts of the last run that this download lacks, for {}. To take them out, add "
        "--drop-missing.\n",
        some_of(with_more_attempts));
  if (!with_a_later_one.empty())
    call.errors << fmt::format("The latest attempt is one of those, and not this download's, for {}.\n",
                               some_of(with_a_later_one));
  if (!kept.empty())
    call.errors << fmt::format(
        "Kept {} of the last run whom this download lacks: {}. To take them out, add --drop-missing.\n",
        plural(kept.size(), "student"), some_of(kept));
}

int run_batch(const Invocation& call) {
  const fs::path submissions = call.operands[1];
  const fs::path out = call.required("out");
  const Shard shard = shard_from(call);
  IntakeOptions reading = intake_options_from(call);
  const auto examiner = open_examiner(call, with_rubric_option(call, load_suite(call, call.operands[0])),
                                      Whose::other_peoples, {submissions, out});
  examiner->workshop().expect_many_builds();
  const Suite& suite = examiner->suite();
  if (!reading.due) reading.due = deadline_of(suite.rubric);
  const auto sheet = roster_file_from(call);
  if (sheet) reading.known_keys = Roster::keys_in(*sheet);
  warn_of_clones(call, suite.rubric);
  const Roll earlier = earlier_clones(reading, out);
  reading.starters = starters_from(call, suite);
  if (!call.has_option("drop-missing")) reading.starter_commits = starter_commits_in(earlier);
  if (reading.recorded.empty() && !call.has_option("drop-missing") &&
      std::ranges::any_of(earlier.handins, [](const Handin& each) { return each.origin.commit.is_recorded; }))
    fail(
        "{}: these results were made with --recorded; give it again, or add --drop-missing to go by the "
        "commits' own dates",
        out.string());
  Intake intake = take_in(submissions, suite, reading);
  require_a_deadline(intake.roll, suite.rubric);
  const OlderPrograms older = older_programs_from(call, suite);
  examiner->complete_cases();
  examiner->require_passing_reference();
  const auto roster = roster_for(sheet, intake.roll, suite);

  const ResultsFolder folder(out, ResultsFolder::Use::write);
  call.errors << fmt::format("Found {} ({}).\n", plural(intake.handed.size(), "student"), intake.roll.lms);
  if (intake.roll.lms == "git" && intake.roll.due && reading.recorded.empty())
    call.errors
        << "Lateness goes by the commits' dates, which a student can forge. To use times or commits that you "
           "recorded, add --recorded.\n";
  if (shard.count == 1 && !call.has_option("drop-missing"))
    keep_earlier_students(call, intake, folder, roster, suite);
  const Ledger ledger(read_adjustments(adjustments_in(out), out / adjustments_file, suite, intake.roll));
  require_unmoved_attempts(intake.roll, earlier, ledger, out / adjustments_file);
  query_changed_clones(intake, earlier, ledger, suite.rubric);
  warn_of_unknown_times(call, intake.roll, suite.rubric, ledger);
  Manifest manifest = manifest_of(*examiner, intake, shard, reading.starters);
  manifest.due_was_given = call.has_option("due");
  Markbook book(std::move(manifest));
  const bool was_begun = folder.is_unfinished() || folder.holds(intake.roll.handins.front().student);

  const std::size_t count = book.handins().size();
  ClassExaminer marking(*examiner, intake, folder, book, !call.has_option("no-fixes"));
  {
    Progress progress(call.errors, "Grading", count);
    // A regrade has changes to tell of, and a priced mistake is known only by its explanation.
    marking.mark(ledger, !folder.has_published() && adjustments_in(out).empty(), [&] { progress.step(); });
  }
  folder.save_older(older);
  const bool is_in_two_parts = marking.unexplained() > 0;
  if (is_in_two_parts) {
    book.complete(folder, jobs_from(call));
    publish(folder, book, roster ? &*roster : nullptr, jobs_from(call));
    call.errors << fmt::format("The marks are ready, in {}. Feedback for {} will follow.\n",
                               visible((out / "grades.csv").native()),
                               plural(marking.unexplained(), "program"));
    Progress progress(call.errors, "Explaining", marking.unexplained());
    marking.explain([&] { progress.step(); });
  }
  if (system_failures > 0)
    call.errors << "grader: warning: this machine ran short of something, so some feedback may say less than "
                   "it could; run this again with a smaller -j\n";
  if (const MarkingTotals totals = marking.totals(); was_begun || totals.reused > 0)
    call.errors << fmt::format("{} of {} unchanged since the last run; {} made.\n", totals.reused, count,
                               plural(totals.runs, "run"));
  return publish_and_tell(call, folder, book, roster, is_in_two_parts);
}

}  // namespace

Command batch_command() {
  return {"batch",
          "grade a class, from the LMS download to the marks",
          {"SUITE SUBMISSIONS --out DIR     (the zip from your LMS, a folder, or clones)"},
          "lab1 download.zip --out marks --roster grades.csv",
          2,
          2,
          with_running_options(
              {out_option,
               roster_option,
               column_option,
               out_of_option,
               assignment_option,
               rubric_option,
               {"drop-missing", "", "take out the last run's students and attempts that the download lacks"},
               {"no-fixes", "", "try no changes to wrong programs, which is quicker"},
               {"due", "TIME", "mark later work as late, as in \"2025-03-04 23:59\""},
               {"file-times", "", "in a plain folder, work was handed in when its newest file was changed"},
               {"shard", "I/N", "grade only part I of N; see `grader merge`"},
               charset_option,
               from_option(),
               prefix_option,
               usernames_option,
               recorded_option,
               starter_option,
               against_option}),
          run_batch};
}

}  // namespace grader
