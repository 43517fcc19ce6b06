#include "classroom/publish.hpp"

#include <iterator>
#include <map>
#include <mutex>
#include <set>

#include "os/files.hpp"
#include "os/parallel.hpp"
#include "report/pages.hpp"
#include "report/student.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {

// What is kept of one student's report while the others' are made. The long parts wait on disk.
struct Share {
  StudentRow row;
  Spool::Ticket json;
  Spool::Ticket details;
  Spool::Ticket listing;
  Fingerprints prints;
  std::optional<MarkChange> change;
};

namespace {

Strings case_names(const Manifest& manifest) {
  Strings names;
  for (const Case& each : manifest.suite.cases) names.push_back(each.name);
  return names;
}

Share publish_student(const Handin& handin, std::optional<Record> record, const ResultsFolder& folder,
                      const Manifest& manifest, const std::optional<Manifest>& earlier, Spool& spool) {
  if (!record)
    fail("{}: the saved result of {} is missing or damaged; run `grader batch` again", folder.path().string(),
         handin.student);
  const Result result = record->finished
                            ? Result{}
                            : result_in_class(handin, record->evidence, record->failure, manifest.suite);
  StudentReport report =
      record->finished ? std::move(*record->finished)
                       : student_report(handin, manifest.roll.due, record->evidence, record->failure, result);
  const fs::path page = folder.path() / "feedback" / feedback_name(handin.student);
  if (read_if_present(page) != report.feedback) write_atomically(page, report.feedback);

  Share share{std::move(report.row), spool.put(report.json), spool.put(report.details),
              spool.put(report.listing.text), fingerprints_of(report.listing.text, report.listing.syntax)};
  const Standing& now = share.row.standing;
  if (!earlier || !earlier->standings.contains(handin.student)) return share;
  if (const Standing& before = earlier->standings.at(handin.student); before.score != now.score)
    share.change = {handin.student, before.score, now.score,
                    record->finished ? "" : why_mark_moved(before, case_names(*earlier), now, result)};
  return share;
}

void remove_departed_students(const ResultsFolder& folder, const std::vector<Handin>& handins) {
  Strings students;
  std::set<std::string> pages;
  for (const Handin& handin : handins) pages.insert(feedback_name(students.emplace_back(handin.student)));
  fs::create_directories(folder.path() / "feedback");
  for (const fs::path& page : list_folder(folder.path() / "feedback")) {
    const std::string name = page.filename();
    if (!pages.contains(name) &&
        (name.starts_with(".draft-") || is_feedback_page(read_if_present(page).value_or(""))))
      fs::remove(page);
  }
  folder.keep_only(students);
}

ClassResults results_of(const Manifest& manifest, std::vector<Share>& shares) {
  ClassResults results{manifest.suite.name,   case_names(manifest), manifest.max_score, manifest.roll.lms, {},
                       manifest.roll.accounts};
  std::set<std::string> ours;
  std::vector<Fingerprints> prints;
  for (Share& share : shares) {
    ours.insert(results.rows.emplace_back(std::move(share.row)).handin.student);
    prints.push_back(std::move(share.prints));
  }
  std::ranges::copy_if(
      manifest.roll.problems, std::back_inserter(results.problems), [&](const Problem& problem) {
        return problem.student.empty() ? manifest.shard.index == 1 : ours.contains(problem.student);
      });
  for (const StudentRow& row : results.rows) {
    if (!row.trouble.empty())
      results.problems.push_back({row.handin.student, row.handin.student, row.trouble});
  }
  results.pairs = rank_pairs(prints, fingerprints_of(manifest.starter, {}));
  return results;
}

// Folders of format 1 hold a digest that was made this way too.
std::string digest_of_marks(const Manifest& manifest) {
  std::map<std::string, double> marks;
  for (const auto& [student, standing] : manifest.standings) {
    if (standing.score) marks[valid_utf8(student)] = *standing.score;
  }
  return digest_of(Json(marks).dump(), json_number(manifest.max_score).dump());
}

SinceLastRun compare_with(const Manifest& earlier, const Manifest& manifest, const std::vector<Share>& shares,
                          const fs::path& folder) {
  SinceLastRun since{.other_grader = earlier.grader != manifest.grader};
  since.other_options = !since.other_grader && earlier.options_digest != manifest.options_digest;
  for (const Share& share : shares) {
    if (share.change) since.changes.push_back(*share.change);
  }
  // A sheet that an earlier run filled in must not be uploaded once the marks have moved on.
  if (const auto& upload = manifest.upload;
      upload && upload->marks != digest_of_marks(manifest) && fs::exists(folder / upload->file))
    since.stale_upload = upload->file;
  return since;
}

}  // namespace

std::vector<Handin> handins_in(const Manifest& manifest) {
  std::vector<Handin> handins;
  for (std::size_t i = 0; i < manifest.roll.handins.size(); ++i) {
    if (manifest.shard.holds(i)) handins.push_back(manifest.roll.handins[i]);
  }
  return handins;
}

struct Publication::State {
  Manifest manifest;
  std::optional<Manifest> earlier;
  Spool spool;
  std::mutex mutex;
  std::map<std::string, Share> shares;
};

Publication::Publication(const ResultsFolder& folder, Manifest manifest)
    : folder_(folder), state_(new State{std::move(manifest), folder.load_manifest()}) {}

Publication::~Publication() = default;

void Publication::add(const Handin& handin, Record record) {
  Share share =
      publish_student(handin, std::move(record), folder_, state_->manifest, state_->earlier, state_->spool);
  const std::scoped_lock lock(state_->mutex);
  state_->shares[handin.student] = std::move(share);
}

Published Publication::finish(const Roster* roster, unsigned jobs) {
  const ResultsFolder& folder = folder_;
  Manifest& manifest = state_->manifest;
  const std::optional<Manifest>& earlier = state_->earlier;
  Spool& spool = state_->spool;
  const std::vector<Handin> handins = handins_in(manifest);
  std::vector<Share> shares(handins.size());
  parallel_for(shares.size(), jobs, [&](std::size_t i) {
    const auto added = state_->shares.find(handins[i].student);
    shares[i] = added != state_->shares.end() ? std::move(added->second)
                                              : publish_student(handins[i], folder.load(handins[i].student),
                                                                folder, manifest, earlier, spool);
  });
  remove_departed_students(folder, handins);
  ClassResults results = results_of(manifest, shares);

  manifest.standings.clear();
  for (const StudentRow& row : results.rows) manifest.standings[row.handin.student] = row.standing;
  manifest.upload = earlier ? earlier->upload : std::nullopt;
  if (roster != nullptr) {
    FilledRoster filled = roster->fill(results.rows, results.max_score);
    write_atomically(folder.path() / filled.outcome.file, filled.bytes);
    manifest.upload = {filled.outcome.file, digest_of_marks(manifest)};
    results.roster = std::move(filled.outcome);
  }
  const auto from_spool = [&](Spool::Ticket Share::*part) {
    return [&, part](std::size_t row) { return spool.get(shares[row].*part); };
  };
  write_atomically(folder.path() / "results.json",
                   [&](const Sink& write) { write_results_json(results, from_spool(&Share::json), write); });
  write_atomically(folder.path() / "grades.csv", grades_csv(results));
  write_atomically(folder.path() / "index.html", [&](const Sink& write) {
    write_overview(results, from_spool(&Share::details), from_spool(&Share::listing), write);
  });

  const auto since =
      earlier ? std::optional(compare_with(*earlier, manifest, shares, folder.path())) : std::nullopt;
  folder.save_manifest(manifest);
  return {class_summary(results, since, folder.path()),
          std::ranges::count(results.rows, "grader-error", &StudentRow::status) == 0};
}

}  // namespace grader
