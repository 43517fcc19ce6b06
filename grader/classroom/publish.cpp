#include "classroom/publish.hpp"

#include <set>

#include "classroom/marking.hpp"
#include "classroom/similarity.hpp"
#include "report/html.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"

namespace grader {
namespace {

constexpr std::size_t pairs_on_the_page = 25;
constexpr std::size_t most_named = 12;

Record must_load(const ResultsFolder& folder, const std::string& student) {
  auto record = folder.load(student);
  if (!record)
    fail("{}: the saved result of {} is missing or damaged; run `grader batch` again", folder.path().string(),
         student);
  return std::move(*record);
}

bool has_a_mark(const Json& summary) { return summary["trouble"].get<std::string>().empty(); }

std::string grades_csv(const Json& summaries, const Json& manifest) {
  // With the byte-order mark, Excel reads the file as UTF-8.
  std::string text =
      "\xEF\xBB\xBF"
      "student,name,score,max_score,cases_passed,status,late,attempt,note\r\n";
  for (const Json& row : summaries) {
    const auto cell = [&](const char* field) {
      return row[field].is_null() ? "" : text_cell(row[field].get<std::string>());
    };
    text += fmt::format("{},{},{},{},{},{},{},{},{}\r\n", cell("student"), cell("name"),
                        has_a_mark(row) ? row["score"].dump() : "", manifest["max_score"].dump(),
                        std::ranges::count(row["verdicts"].get<std::string>(), '0'),
                        row["status"].get<std::string>(),
                        row["late"].is_null() ? ""
                        : row["late"] == true ? "yes"
                                              : "no",
                        cell("attempt"), cell(has_a_mark(row) ? "note" : "trouble"));
  }
  return text;
}

Json grouped_mistakes(const Json& summaries) {
  std::map<std::string, Json> groups;
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    for (const Json& mistake : summaries[i]["mistakes"]) {
      Json& students =
          groups.try_emplace(mistake[0], Json{{"message", mistake[1]}, {"students", Json::array()}})
              .first->second["students"];
      if (students.empty() || students.back() != i) students.push_back(i);
    }
  }
  std::vector<Json> list;
  list.reserve(groups.size());
  for (auto& [key, group] : groups) list.push_back(std::move(group));
  std::ranges::stable_sort(list, std::greater(), [](const Json& group) { return group["students"].size(); });
  return list;
}

// Cases that nearly all fail, of the students whose programs pass anything at all.
Json suspect_cases(const Json& summaries, const Json& names) {
  Strings running;
  for (const Json& row : summaries) {
    if (row["status"] == "graded") running.push_back(row["verdicts"]);
  }
  const auto passes_some = [](const std::string& verdicts) { return has(verdicts, '0'); };
  if (std::ranges::any_of(running, passes_some)) std::erase_if(running, std::not_fn(passes_some));
  Json suspects = Json::array();
  for (std::size_t i = 0; i < names.size() && running.size() >= 3; ++i) {
    const auto failing = static_cast<std::size_t>(
        std::ranges::count_if(running, [&](const std::string& verdicts) { return verdicts[i] != '0'; }));
    if (100 * failing >= 85 * running.size())
      suspects.push_back({{"case", names[i]}, {"failing", failing}, {"of", running.size()}});
  }
  return suspects;
}

std::string some_of(const Strings& names) {
  if (names.size() <= most_named) return visible(join(names, ", "));
  return fmt::format("{} and {} more", visible(join({names.begin(), names.begin() + most_named}, ", ")),
                     names.size() - most_named);
}

class Publisher {
 public:
  Publisher(const ResultsFolder& folder, Json manifest)
      : folder_(folder), manifest_(std::move(manifest)), students_(students_in(manifest_)) {}

  void read_records_and_write_feedback() {
    std::set<std::string> pages;
    const std::set<std::string> ours(students_.begin(), students_.end());
    for (const Json& problem : manifest_["problems"]) {
      if (problem["student"].is_null() ? manifest_["shard"] == 1 : ours.contains(problem["student"]))
        problems_.push_back(problem);
    }
    for (const std::string& student : students_) {
      const Record record = must_load(folder_, student);
      const Json& summary = summaries_.emplace_back(Json::parse(record.summary));
      if (!has_a_mark(summary))
        problems_.push_back({{"entry", student}, {"student", student}, {"reason", summary["trouble"]}});
      prints_.push_back(
          fingerprints_of(record.listing, record.line_comment.empty() ? "//" : record.line_comment));
      const fs::path page = folder_.path() / "feedback" / *pages.insert(feedback_name(student)).first;
      if (read_if_present(page) != record.feedback) write_atomically(page, record.feedback);
    }
    fs::create_directories(folder_.path() / "feedback");
    for (const fs::path& page : list_folder(folder_.path() / "feedback")) {
      const std::string name = page.filename();
      if (!pages.contains(name) &&
          (name.starts_with(".draft-") || is_feedback_page(read_if_present(page).value_or(""))))
        fs::remove(page);
    }
    folder_.keep_only(students_);
    pairs_ = rank_pairs(prints_, fingerprints_of(manifest_["starter"].get<std::string>(), "//"));
    suspects_ = suspect_cases(summaries_, manifest_["cases"]);
  }

  void fill_roster(const Roster& roster) {
    Marks marks;
    for (const Json& row : summaries_)
      marks[row["student"]] = {row["name"],
                               has_a_mark(row) ? std::optional(row["score"].get<double>()) : std::nullopt,
                               manifest_["max_score"]};
    const FilledRoster filled = roster.fill(marks);
    write_atomically(folder_.path() / roster.file_name(), filled.bytes);
    roster_ = {{"file", roster.file_name()},
               {"column", json_text(roster.column_title())},
               {"without_submission", json_texts(filled.without_submission)},
               {"not_on_roster", json_texts(filled.not_on_roster)},
               {"excused", json_texts(filled.excused)},
               {"locked", json_texts(filled.locked)},
               {"replaced", json_texts(filled.replaced)}};
  }

  // Piece by piece: for a large class the whole would not fit in a modest memory.
  void write_results() const {
    Json pairs = Json::array();
    for (const SimilarPair& pair : pairs_)
      pairs.push_back({{"a", students_[pair.a]}, {"b", students_[pair.b]}, {"score", pair.score}});
    const Json head{{"format", results_format},
                    {"suite", manifest_["suite"]},
                    {"source", manifest_["lms"]},
                    {"problems", problems_},
                    {"roster", roster_},
                    {"suspect_cases", suspects_},
                    {"similarity", {{"pairs", pairs}}},
                    {"entries", manifest_["entries"]}};
    write_atomically(folder_.path() / "results.json", [&](const Sink& write) {
      const std::string text = dump(head);
      write(text.substr(0, text.rfind("\n}")) + ",\n  \"submissions\": [");
      for (const std::string& student : students_)
        write((&student == students_.data() ? "\n    " : ",\n    ") + must_load(folder_, student).result);
      write("\n  ]\n}\n");
    });
    write_atomically(folder_.path() / "grades.csv", grades_csv(summaries_, manifest_));
  }

  void write_overview() const {
    Json pairs = Json::array();
    for (std::size_t i = 0; i < std::min(pairs_.size(), pairs_on_the_page); ++i) {
      const auto side = [&](std::size_t student, const std::vector<int>& lines) {
        return Json{
            {"student", student},
            {"text", visible_lines(shorten(must_load(folder_, students_[student]).listing, 64 * kilobyte))},
            {"lines", lines}};
      };
      pairs.push_back(
          {{"score", pairs_[i].score},
           {"sides", {side(pairs_[i].a, pairs_[i].lines_of_a), side(pairs_[i].b, pairs_[i].lines_of_b)}}});
    }
    Json rows = summaries_;
    for (Json& row : rows) row.erase("mistakes");
    const Json data{{"suite", manifest_["suite"]},
                    {"maxScore", manifest_["max_score"]},
                    {"cases", manifest_["cases"]},
                    {"students", rows},
                    {"mistakes", grouped_mistakes(summaries_)},
                    {"suspects", suspects_},
                    {"problems", problems_},
                    {"rosterRemarks", roster_remarks([](const Strings& names) { return join(names, ", "); })},
                    {"pairs", pairs}};
    write_atomically(folder_.path() / "index.html", [&](const Sink& write) {
      write_overview_page(write, data, students_.size(),
                          [&](std::size_t i) { return must_load(folder_, students_[i]).details; });
    });
  }

  Published finish() {
    const Json earlier = folder_.load_manifest();
    const std::map<std::string, double> before = earlier.is_null()
                                                     ? std::map<std::string, double>{}
                                                     : earlier["marks"].get<std::map<std::string, double>>();
    Published published;
    std::map<std::string, double> marks;
    Strings changes;
    double total = 0;
    for (const Json& row : summaries_) {
      published.everyone_graded = published.everyone_graded && row["status"] != "grader-error";
      if (!has_a_mark(row)) continue;
      const std::string student = row["student"];
      total += marks[student] = row["score"];
      if (before.contains(student) && before.at(student) != marks[student])
        changes.push_back(fmt::format("  {}: {} -> {}\n", visible(student), number_text(before.at(student)),
                                      number_text(marks[student])));
    }
    std::string& text = published.summary;
    text = fmt::format("Graded {} of {}. Mean score: {}/{}.\n", marks.size(),
                       plural(students_.size(), "student"),
                       number_text(marks.empty() ? 0 : total / static_cast<double>(marks.size())),
                       manifest_["max_score"].dump());
    if (!earlier.is_null())
      text += changes.empty() ? "No mark has changed since the last run.\n"
                              : fmt::format("{} changed since the last run:\n{}",
                                            plural(changes.size(), "mark"), join(changes, ""));
    manifest_["marks"] = marks;
    text += warnings() + note_upload(earlier) +
            fmt::format("Open {} in a browser. The marks are in grades.csv beside it.\n",
                        visible((folder_.path() / "index.html").native()));
    folder_.save_manifest(manifest_);
    return published;
  }

 private:
  [[nodiscard]] Strings roster_remarks(const std::function<std::string(const Strings&)>& list) const {
    Strings remarks;
    for (const auto& [field, words] :
         {std::pair{"without_submission", "On the roster, with no submission"},
          std::pair{"not_on_roster", "Handed in, but not on the roster"},
          std::pair{"excused", "Excused, so left as they were"},
          std::pair{"locked", "Locked in the LMS, so left as they were"},
          std::pair{"replaced", "Had another mark, which the upload will replace"}}) {
      if (!roster_.is_null() && !roster_[field].empty())
        remarks.push_back(fmt::format("{}: {}", words, list(roster_[field])));
    }
    return remarks;
  }

  // A sheet that an earlier run filled in must not be uploaded once the marks have moved on.
  std::string note_upload(const Json& earlier) {
    const std::string marks = digest_of(manifest_["marks"].dump(), manifest_["max_score"].dump());
    Json& upload = manifest_["upload"];
    if (!roster_.is_null()) {
      upload = {{"file", roster_["file"]}, {"marks", marks}};
    } else if (earlier.contains("upload")) {
      upload = earlier["upload"];
    }
    if (upload.is_null() || upload["marks"] == marks ||
        !fs::exists(folder_.path() / upload["file"].get<std::string>()))
      return "";
    return fmt::format("{} holds the marks of an earlier run. Give --roster again before you upload it.\n",
                       visible(upload["file"].get<std::string>()));
  }

  [[nodiscard]] std::string warnings() const {
    std::string text;
    if (!problems_.empty()) text += plural(problems_.size(), "problem") + " to look at:\n";
    for (std::size_t i = 0; i < std::min(problems_.size(), most_named); ++i) {
      text += fmt::format("  {}: {}\n", visible(shorten(problems_[i]["entry"].get<std::string>(), 120)),
                          visible(problems_[i]["reason"].get<std::string>()));
    }
    if (problems_.size() > most_named) text += "  ... the rest are in index.html and results.json\n";
    Strings suspects;
    for (const Json& suspect : suspects_) suspects.push_back(suspect["case"]);
    if (!suspects.empty())
      text += fmt::format("Nearly everyone fails {}; the suite may be at fault.\n", some_of(suspects));
    if (roster_.is_null()) return text;
    text += fmt::format("Ready to upload: {}, with the column {} filled in.\n",
                        visible((folder_.path() / roster_["file"].get<std::string>()).native()),
                        in_quotes(roster_["column"].get<std::string>(), 100));
    for (const std::string& remark : roster_remarks(some_of)) text += "  " + remark + "\n";
    return text;
  }

  const ResultsFolder& folder_;
  Json manifest_;
  Strings students_;
  Json summaries_ = Json::array();
  Json problems_ = Json::array();
  Json suspects_;
  Json roster_;
  std::vector<Fingerprints> prints_;
  std::vector<SimilarPair> pairs_;
};

}  // namespace

Strings students_in(const Json& manifest) {
  const Shard shard{manifest["shard"], manifest["shards"]};
  Strings students;
  for (std::size_t i = 0; i < manifest["students"].size(); ++i) {
    if (shard.holds(i)) students.push_back(manifest["students"][i]);
  }
  return students;
}

Published publish(const ResultsFolder& folder, Json manifest, const Roster* roster) {
  Publisher publisher(folder, std::move(manifest));
  publisher.read_records_and_write_feedback();
  if (roster != nullptr) publisher.fill_roster(*roster);
  publisher.write_results();
  publisher.write_overview();
  return publisher.finish();
}

}  // namespace grader
