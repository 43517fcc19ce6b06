#include "classroom/publish.hpp"

#include <set>

#include "classroom/adjustment_history.hpp"
#include "classroom/edited_sheets.hpp"
#include "classroom/feedback_archive.hpp"
#include "os/parallel.hpp"
#include "os/privacy.hpp"
#include "report/mark_changes.hpp"
#include "report/overview.hpp"
#include "report/pages.hpp"
#include "text/digest.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// What is kept of one student's reports while the others' are made.
struct Share {
  Spool::Ticket json;
  Spool::Ticket block;
  Spool::Ticket plain_feedback;
  std::optional<MarkChange> change;
};

Share publish_student(std::size_t index, const Markbook& book, const MarkedClass& marked,
                      const fs::path& folder, const Manifest* earlier, Spool& spool) {
  const Suite& suite = book.manifest().suite;
  const MarkedStudent& student = marked.students[index];
  const std::string& name = student.row.handin.student;
  const Writeup writeup = book.writeup(index, student.mark.attempt);
  const fs::path path = folder / "feedback" / feedback_name(name);
  const StudentReports reports = reports_on(student, writeup, suite);
  if (read_if_present(path) != reports.feedback) write_atomically(path, reports.feedback, Mode::guarded);

  Share share{spool.put(reports.result.dump()),
              spool.put(overview_block(fmt::format("student-{}", index), reports.details.dump())),
              spool.put(reports.plain_feedback)};
  if (earlier == nullptr || !earlier->standings.contains(name)) return share;
  const Standing& before = earlier->standings.at(name);
  const Standing& now = student.row.standing;
  const bool is_no_longer_final = before.final_score() && now.score && now.is_provisional;
  if (before.score != now.score || is_no_longer_final)
    share.change = {name, before.score, now.score,
                    why_mark_moved(before, case_names(*earlier), student, writeup, suite),
                    is_no_longer_final};
  return share;
}

void remove_departed_students(const ResultsFolder& folder, const std::vector<Handin>& handins) {
  std::set<std::string> pages;
  for (const Handin& handin : handins) pages.insert(feedback_name(handin.student));
  make_guarded_folder(folder.path() / "feedback");
  for (const fs::path& page : list_folder(folder.path() / "feedback")) {
    const std::string name = page.filename();
    if (!pages.contains(name) &&
        (name.starts_with(".draft-") || is_feedback_page(read_if_present(page).value_or(""))))
      fs::remove(page);
  }
  folder.keep_only(slots_of(handins));
}

// Saved manifests hold it, so the way that it is made must not change.
std::string digest_of_marks(const Manifest& manifest) {
  std::map<std::string, double> marks;
  for (const auto& [student, standing] : manifest.standings) {
    if (const auto score = standing.final_score()) marks[valid_utf8(student)] = *score;
  }
  return digest_of(Json(marks).dump(), json_number(manifest.max_score).dump());
}

SinceLastRun compare_with(const Manifest& earlier, const Manifest& manifest, const std::vector<Share>& shares,
                          const fs::path& folder) {
  SinceLastRun since{
      .other_grader = earlier.grader != manifest.grader,
      .lost_its_rubric = earlier.suite.rubric != Rubric{} && manifest.suite.rubric == Rubric{}};
  since.other_options = !since.other_grader && earlier.options_digest != manifest.options_digest;
  for (const auto& [language, tool] : manifest.tools) {
    const auto before = earlier.tools.find(language);
    if (before != earlier.tools.end() && before->second.description() != tool.description())
      since.other_tools.emplace_back(before->second, tool);
  }
  const auto is_guessed = [&](const Handin& handin) { return earlier.roll.has_a_guessed_time(handin); };
  since.lost_file_times =
      std::ranges::any_of(earlier.roll.handins, is_guessed) &&
      std::ranges::any_of(manifest.roll.handins, [](const Handin& each) { return !each.handed_in; });
  for (const Share& share : shares) {
    if (share.change) since.changes.push_back(*share.change);
  }
  for (const auto& [student, standing] : earlier.standings) {
    if (!manifest.standings.contains(student)) since.dropped.push_back(student);
  }
  // A sheet that an earlier run filled in must not be uploaded once the marks have moved on.
  if (const auto& upload = manifest.upload;
      upload && has_stale_upload(manifest) && fs::exists(folder / upload->file))
    since.stale_upload = upload->file;
  return since;
}

void keep_removed_decisions(const fs::path& file, const Manifest& earlier, Published& published) {
  const Strings removed =
      decisions_removed({file, earlier.adjustments}, {file, published.manifest.adjustments});
  if (removed.empty()) return;
  const fs::path aside = name_aside(file, "before");
  write_atomically(aside, earlier.adjustments, Mode::guarded);
  published.notices.push_back(fmt::format(
      "{} no longer has {}: {}. If you did not mean that, the file as it was is {}.", adjustments_file,
      plural(removed.size(), "decision"), some_of(removed), aside.filename().native()));
}

void write_sheets(const ResultsFolder& folder, ClassResults& results, const TextOfRow& plain_feedback,
                  const Roster* roster, const Manifest* earlier, Published& published) {
  Manifest& manifest = published.manifest;
  const auto write = [&](const std::string& name, const std::string& bytes) {
    if (const auto edited = replace_sheet(folder, name, bytes, earlier))
      published.notices.push_back(word(*edited));
  };
  manifest.upload = earlier != nullptr ? earlier->upload : std::nullopt;

  if (roster != nullptr) {
    FilledRoster filled = roster->fill(results.rows, results.max_score, plain_feedback);
    write(filled.outcome.file, filled.bytes);
    const RosterFile& given = roster->file();
    manifest.upload = {filled.outcome.file, digest_of_marks(manifest), given.name, given.bytes, given.column,
                       given.out_of};
    results.roster = std::move(filled.outcome);
  }
  write("grades.csv", grades_csv(results));
}

}  // namespace

std::string adjustments_in(const fs::path& folder) {
  const fs::path path = folder / adjustments_file;
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored)) ? read_file(path, 16 * megabyte) : "";
}

std::string read_roster(const fs::path& file) { return read_file(file, 16 * megabyte); }

bool has_stale_upload(const Manifest& manifest) {
  return manifest.upload && manifest.upload->marks != digest_of_marks(manifest);
}

std::string word_open_folder(const fs::path& path) {
  return fmt::format(
      "Every user of this machine can read {}, and the grader could not close it. Have its "
      "owner run `chmod o= {}`, or choose an --out on another disk.",
      visible(path.native()), visible(shell_word(path.native())));
}

Published publish(const ResultsFolder& folder, const Markbook& book, const Roster* roster, unsigned jobs,
                  bool is_the_same_run) {
  const fs::path& path = folder.path();
  const std::optional<Manifest> last = folder.load_manifest();
  const Manifest* earlier = last ? &*last : nullptr;
  const Adjustments adjustments = book.checked(adjustments_in(path), path / adjustments_file, earlier);
  MarkedClass marked = book.marked(adjustments, earlier);
  ClassResults& results = marked.results;

  Published published{.manifest = book.manifest()};
  Manifest& manifest = published.manifest;
  manifest.standings.clear();
  for (const StudentRow& row : results.rows) manifest.standings[row.handin.student] = row.standing;
  manifest.adjustments = adjustments.bytes;
  if (earlier != nullptr) keep_removed_decisions(path / adjustments_file, *earlier, published);
  manifest.decided_for = marked.decided_for;
  const auto mistakes = book.mistakes_known(earlier);
  manifest.known_mistakes.assign(mistakes.begin(), mistakes.end());

  Spool spool;
  std::vector<Share> shares(results.rows.size());
  parallel_for(shares.size(), jobs,
               [&](std::size_t i) { shares[i] = publish_student(i, book, marked, path, earlier, spool); });
  const TextOfRow plain_feedback = [&](std::size_t row) { return spool.get(shares[row].plain_feedback); };
  write_sheets(folder, results, plain_feedback, roster, earlier, published);
  results.feedback = plan_feedback_archive(results);
  const auto write_json = [&](const Sink& write) {
    write_results_json(
        results, [&](std::size_t row) { return spool.get(shares[row].json); }, write);
  };
  const auto write_overview = [&](const Sink& write) {
    write(overview_start(results.suite, false) + overview_block("suite", suite_data(manifest.suite).dump()) +
          overview_block("class", class_data(results, adjustments.rows).dump()));
    for (const Share& share : shares) write(spool.get(share.block));
    write(overview_end());
  };
  parallel_for(3, jobs, [&](std::size_t i) {
    if (i == 0) write_feedback_archive(path, results, plain_feedback);
    if (i == 1) write_atomically(path / "results.json", write_json, Mode::guarded);
    if (i == 2) write_atomically(path / "index.html", write_overview, Mode::guarded);
  });

  const auto since = earlier != nullptr && !is_the_same_run
                         ? std::optional(compare_with(*earlier, manifest, shares, path))
                         : std::nullopt;
  folder.save_manifest(manifest);
  remove_departed_students(folder, book.handins());
  if (is_open_to_everyone(path)) published.notices.push_back(word_open_folder(path));
  published.summary = class_summary(results, since, path);
  for (const std::string& notice : published.notices) published.summary += notice + "\n";
  published.everyone_graded = std::ranges::count(results.rows, "grader-error", &StudentRow::status) == 0;
  return published;
}

}  // namespace grader
