#include "report/details.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "report/case_account.hpp"
#include "report/dialogues.hpp"
#include "report/pages.hpp"
#include "report/prose.hpp"
#include "report/wording.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// Past this, a student's further dialogues have only the rows near their faults.
constexpr std::size_t room_for_texts = 96 * kilobyte;

// What was printed, and then on a second line what was typed.
std::string text_of(const ShownRow& row) { return row.typed ? row.printed + "\n" + *row.typed : row.printed; }

Strings outline_of(const Case& wanted) {
  constexpr std::size_t most_rows = 200;
  Strings rows = wanted.snippet ? lines_of(visible_lines(wanted.snippet->text)) : Strings{};
  if (wanted.returns) rows.push_back("returns " + shown_value(*wanted.returns));
  if (wanted.form == Case::Form::texts) rows.emplace_back("prints each of these, among other text:");
  for (const ScreenRow& row : screen_rows(wanted.expected.output, wanted.expected.typed)) {
    if (rows.size() > most_rows) break;
    rows.push_back(rows.size() == most_rows ? "…" : text_of(shown_row(row)));
  }
  return rows;
}

// A student's cases share most of their rows and messages, so each is written once and known by its number.
class TextTable {
 public:
  std::size_t number_of(const std::string& text) { return add(texts_, text, false); }
  std::size_t number_of_sentence(const std::string& text) { return add(sentences_, text, true); }
  [[nodiscard]] const Json& list() const { return list_; }
  [[nodiscard]] bool has_room() const { return bytes_ < room_for_texts; }

 private:
  using Numbers = std::unordered_map<std::string, std::size_t>;

  std::size_t add(Numbers& numbers, const std::string& text, bool is_prose) {
    const auto [entry, is_new] = numbers.try_emplace(text, list_.size());
    if (is_new) list_.push_back(is_prose ? prose_json(text) : Json(text));
    // Its number takes room too.
    bytes_ += is_new ? text.size() : 4;
    return entry->second;
  }

  Numbers texts_;
  Numbers sentences_;
  Json list_ = Json::array();
  std::size_t bytes_ = 0;
};

// Most of any dialogue is as the case has it, and the page has that already. See Dialogue in types.d.ts.
Json side_json(const ShownRows& rows, const Strings& outline, TextTable& texts) {
  Strings lines;
  for (const ShownRow& row : rows) lines.push_back(text_of(row));
  Json json = Json::array();
  auto due = outline.begin();
  for (std::size_t i = 0; i < rows.size();) {
    if (const auto& parts = rows[i].marked) {
      json.push_back({texts.number_of(parts->before), texts.number_of(parts->at),
                      texts.number_of(parts->after + (parts->typed ? "\n" + *parts->typed : ""))});
      ++i;
      continue;
    }
    const auto from = std::find(due, outline.end(), lines[i]);
    std::size_t count = 0;
    for (auto next = from; next != outline.end() && i + count < rows.size() && !rows[i + count].marked &&
                           *next == lines[i + count];
         ++next)
      ++count;
    if (count < 2) {
      json.push_back(texts.number_of(lines[i++]));
      continue;
    }
    json.push_back({{"from", from - outline.begin()}, {"count", count}});
    due = from + static_cast<std::ptrdiff_t>(count);
    i += count;
  }
  return json;
}

Json failure_json(const Result& result, std::size_t index, const Case& as_written, TextTable& texts) {
  const CaseStory& story = result.cases[index];
  const std::vector<CaseFault> told = faults_to_tell(result, index);
  Json json = Json::object();
  for (const CaseFault& each : told)
    json["faults"].push_back({texts.number_of_sentence(word(*each.fault, Audience::instructor).message),
                              texts.number_of(each.item)});
  if (told.empty()) json["summary"] = texts.number_of_sentence(summary_of(story, Audience::instructor));
  const auto add = [&](const char* name, const std::string& text) {
    if (!text.empty()) json[name] = texts.number_of(visible_lines(text));
  };
  add("stderr", shorten(story.actual.errors, 600));
  if (!told.empty()) add("behind", join(lines_behind(*told.front().fault), "\n"));
  if (!told.empty() && told.front().source != nullptr) add("source", told.front().source->where());
  const Dialogues both =
      dialogues_of(story, faults_to_mark(told), texts.has_room() ? Extent::whole : Extent::near_the_faults);
  const Strings outline = both.sides.empty() ? Strings{} : outline_of(as_written);
  for (const ShownRows& rows : both.sides) json["sides"].push_back(side_json(rows, outline, texts));
  if (both.is_aside) json["isAside"] = true;
  return json;
}

Json files_json(const Listing& listing) {
  const Strings lines = lines_of(visible_lines(shorten(listing.text, 128 * kilobyte)));
  auto files = listing.files;
  if (files.empty() && !lines.empty()) files = {{"source", static_cast<int>(lines.size())}};
  Json list = Json::array();
  auto first = lines.begin();
  for (const auto& [name, size] : files) {
    const auto end = first + std::min<std::ptrdiff_t>(size, lines.end() - first);
    list.push_back(
        {{"name", visible(name)}, {"first", first - lines.begin() + 1}, {"text", join({first, end}, "\n")}});
    for (const InCell& start : listing.cells.contains(name) ? listing.cells.at(name) : CellStarts{})
      list.back()["cells"].push_back({{"cell", start.cell}, {"line", start.line}});
    first = end;
  }
  return list;
}

}  // namespace

Json prose_json(std::string_view sentence) {
  const Strings pieces = text_and_code(visible_lines(sentence));
  return pieces.size() == 1 ? Json(pieces.front()) : Json(pieces);
}

Json points_json(const Suite& suite, const Grounds& grounds, const Marks& marks) {
  Json points = Json::array();
  std::map<std::string, std::vector<std::size_t>> reasons;
  for (std::size_t i = 0; i < suite.cases.size(); ++i) {
    const auto [score, reason] = points_for(suite.cases[i], i, marks, has(grounds.undecided, i));
    points.push_back(score ? json_number(std::round(100 * *score) / 100) : Json());
    if (!reason.empty()) reasons[visible(reason)].push_back(i);
  }
  return {{"points", std::move(points)}, {"reasons", reasons}};
}

Json source_json(const Listing& listing) {
  return {{"files", files_json(listing)}, {"comment", json_text(listing.syntax.line_comment)}};
}

Json details_json(const Result& result, const Suite& suite, const std::vector<ShownFile>& kept) {
  TextTable texts;
  Json failures = Json::object();
  for (std::size_t i = 0; result.built && i < result.cases.size(); ++i) {
    if (!result.cases[i].passed())
      failures[std::to_string(i)] = failure_json(result, i, suite.cases.at(i), texts);
  }
  Strings blamed;
  const auto blame = [&](const SourceLine& line) { blamed.push_back(visible(line.where())); };
  for (const BuildError& error : result.build_errors) blame(error.source);
  for (const Mistake& mistake : result.mistakes) {
    if (const SourceLine* line = line_to_mend(mistake)) blame(*line);
  }
  for (const RuleResult& rule : result.rules) {
    if (rule.is_broken()) blame({rule.file, rule.line, "", rule.cell});
  }
  return {{"html", findings_html(result, Audience::instructor) + kept_files_html(kept)},
          {"blamed", blamed},
          {"failures", failures},
          {"texts", texts.list()}};
}

Json case_outline_json(const Case& wanted) {
  return {{"name", visible(wanted.name)},
          {"group", visible(wanted.group)},
          {"hidden", wanted.hidden},
          {"points", json_number(wanted.worth())},
          {"rows", outline_of(wanted)}};
}

}  // namespace grader
