#include "classroom/feedback_archive.hpp"

#include "classroom/lms/lms.hpp"
#include "os/archives.hpp"
#include "report/student.hpp"

namespace grader {
namespace {

const FeedbackArchive* archive_form_of(const ClassResults& results) {
  const Lms* lms = lms_called(results.lms);
  return lms != nullptr && lms->feedback_archive ? &*lms->feedback_archive : nullptr;
}

bool is_sent(const StudentRow& row) {
  return row.standing.final_score() && !row.handin.return_address.empty();
}

std::string zip_of(const std::string& name, std::string_view content) {
  const TempFolder folder;
  write_archive(folder.path() / "one.zip", [&](const AddFile& add) { add(name, content); });
  return read_file(folder.path() / "one.zip");
}

}  // namespace

std::optional<FeedbackOutcome> plan_feedback_archive(const ClassResults& results) {
  const FeedbackArchive* form = archive_form_of(results);
  if (form == nullptr) return std::nullopt;
  FeedbackOutcome outcome{std::string(feedback_archive), form->upload_with};
  for (const StudentRow& row : results.rows) {
    outcome.students += is_sent(row) ? 1U : 0U;
    if (row.standing.final_score() && !is_sent(row)) outcome.out_of_reach.push_back(row.handin.student);
  }
  return outcome;
}

void write_feedback_archive(const fs::path& folder, const ClassResults& results,
                            const TextOfRow& plain_feedback) {
  const FeedbackArchive* form = archive_form_of(results);
  const auto& rows = results.rows;
  if (form == nullptr) return;
  if (std::ranges::none_of(rows, is_sent)) {
    fs::remove(folder / feedback_archive);
    return;
  }
  write_archive(
      folder / feedback_archive,
      [&](const AddFile& add) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
          if (!is_sent(rows[i])) continue;
          const Handin& handin = rows[i].handin;
          const std::string content = extension_of(form->file) == ".html"
                                          ? read_file(folder / "feedback" / feedback_name(handin.student))
                                          : plain_feedback(i);
          if (handin.is_returned_zipped) {
            add(handin.return_address + without_extension(form->file) + ".zip", zip_of(form->file, content));
          } else {
            add(handin.return_address + form->file, content);
          }
        }
      },
      Mode::guarded);
}

}  // namespace grader
