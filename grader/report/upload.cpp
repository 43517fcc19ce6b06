#include "report/upload.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "text/unicode.hpp"

namespace grader {
namespace {

struct RosterList {
  const char* field;
  const char* words;
  Strings RosterOutcome::*students;
};

constexpr std::array roster_lists{
    RosterList{"waiting", "No final mark yet, so left as they were", &RosterOutcome::waiting},
    RosterList{"without_submission", "On the roster, with no submission", &RosterOutcome::without_submission},
    RosterList{"not_on_roster", "Handed in, but not on the roster", &RosterOutcome::not_on_roster},
    RosterList{"excused", "Excused, so left as they were", &RosterOutcome::excused},
    RosterList{"locked", "Locked in the LMS, so left as they were", &RosterOutcome::locked},
    RosterList{"replaced", "Had another mark, which the upload will replace", &RosterOutcome::replaced},
    RosterList{"capped", "Given the maximum, since the LMS takes no more", &RosterOutcome::capped},
    RosterList{"drafts", "Marked on a draft that was never submitted", &RosterOutcome::drafts}};

}  // namespace

std::string some_of(const Strings& names, std::size_t most) {
  if (names.size() <= most) return visible_name(join(names, ", "));
  return fmt::format(
      "{} and {} more",
      visible_name(join({names.begin(), names.begin() + static_cast<std::ptrdiff_t>(most)}, ", ")),
      names.size() - most);
}

Json roster_json(const std::optional<RosterOutcome>& roster) {
  if (!roster) return nullptr;
  Json json{{"file", json_text(roster->file)}, {"column", json_text(roster->column)},
            {"ready", roster->is_ready()},     {"filled", roster->filled},
            {"unsure", Json::array()},         {"not_in_download", json_texts(roster->not_in_download)}};
  for (const auto& [student, reason] : roster->unsure)
    json["unsure"].push_back({{"student", json_text(student)}, {"reason", reason}});
  for (const RosterList& list : roster_lists) json[list.field] = json_texts((*roster).*list.students);
  return json;
}

Strings roster_remarks(const std::optional<RosterOutcome>& roster, std::size_t most) {
  if (!roster) return {};
  Strings remarks;
  std::map<std::string, Strings> by_reason;
  for (const auto& [student, reason] : roster->unsure) by_reason[reason].push_back(student);
  for (const auto& [reason, students] : by_reason)
    remarks.push_back(fmt::format("Not filled in for {}: {}.", some_of(students, most), reason));
  if (!roster->not_in_download.empty())
    remarks.push_back(fmt::format("Not named in the download, so left as they were: {}. {}.",
                                  some_of(roster->not_in_download, most),
                                  capitalised(roster->about_the_rest)));
  for (const RosterList& list : roster_lists) {
    if (const Strings& students = (*roster).*list.students; !students.empty())
      remarks.push_back(fmt::format("{}: {}", list.words, some_of(students, most)));
  }
  return remarks;
}

std::string word(const RosterOutcome& roster, const std::string& folder) {
  const std::string path = visible(joined_path(folder, roster.file));
  const std::string marks = fmt::format("{} out of {} in the column {}{}", plural(roster.filled, "mark"),
                                        number_text(roster.out_of), in_quotes(roster.column, 100),
                                        roster.has_feedback ? ", and feedback" : "");
  std::string text = roster.is_ready() ? fmt::format("Ready to upload: {}, with {}.\n", path, marks)
                     : roster.filled > 0
                         ? fmt::format("Not complete: {} has {}, but lacks others.\n", path, marks)
                         : fmt::format("Nothing to upload: no cell of {} could be filled in.\n", path);
  for (const std::string& remark : roster_remarks(roster, most_named)) text += "  " + remark + "\n";
  if (!roster.has_feedback && !roster.for_comments.empty() && roster.filled > 0)
    text += fmt::format("To send feedback in the sheet too, {}.\n", roster.for_comments);
  return text;
}

std::string word(const FeedbackOutcome& feedback, const std::string& folder) {
  std::string text;
  if (feedback.students > 0)
    text = fmt::format("Feedback for {}: {}, for \"{}\".\n", plural(feedback.students, "submission"),
                       visible(joined_path(folder, feedback.file)), feedback.upload_with);
  if (!feedback.out_of_reach.empty())
    text += fmt::format("  The LMS takes no feedback file for {}; their pages are in {}.\n",
                        some_of(feedback.out_of_reach), visible(joined_path(folder, "feedback")));
  return text;
}

}  // namespace grader
