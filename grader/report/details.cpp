#include "report/details.hpp"

#include <fmt/format.h>

#include "report/excerpt.hpp"
#include "report/pages.hpp"
#include "report/wording.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// What was printed, and then on a second line what was typed.
std::string text_of(const ScreenRow& row) {
  return visible_lines(shorten(row.printed.substr(0, row.printed.find('\n')), 200)) +
         (row.typed ? "\n" + visible(shorten(*row.typed, 200)) : "");
}

// A student's cases share most of their rows and messages, so each is written once and known by its number.
class TextTable {
 public:
  std::size_t number_of(const std::string& text) {
    const auto [entry, is_new] = numbers_.emplace(text, numbers_.size());
    if (is_new) list_.push_back(text);
    return entry->second;
  }
  [[nodiscard]] const Strings& list() const { return list_; }

 private:
  std::map<std::string, std::size_t> numbers_;
  Strings list_;
};

// Each row is the number of its text; the marked one is those of its parts.
Json side_json(const Side& side, bool is_marked, TextTable& texts) {
  constexpr std::size_t rows_before = 10;
  constexpr std::size_t rows_after = 3;
  const std::size_t first = side.index - std::min(side.index, rows_before);
  Json rows = Json::array();
  if (first > 0) rows.push_back(texts.number_of("…"));
  for (std::size_t i = first; i < std::min(side.rows.size(), side.index + rows_after + 1); ++i) {
    if (i != side.index || !is_marked) {
      rows.push_back(texts.number_of(text_of(side.rows[i])));
      continue;
    }
    const MarkedRow parts = mark_row(side, 300);
    rows.push_back({texts.number_of(parts.before), texts.number_of(parts.at),
                    texts.number_of(parts.after + (parts.typed ? "\n" + *parts.typed : ""))});
  }
  if (side.index >= side.rows.size()) {
    const std::size_t end = texts.number_of("(end of output)");
    rows.push_back(is_marked ? Json{texts.number_of(""), end, texts.number_of("")} : Json(end));
  }
  return rows;
}

Json failure_json(const CaseStory& each, TextTable& texts) {
  Json json{{"summary", texts.number_of(visible_lines(summary_of(each, Audience::instructor)))}};
  if (each.faults.empty()) return json;
  const Fault& fault = each.faults.front();
  const auto add = [&](const char* name, const std::string& text) {
    if (!text.empty()) json[name] = texts.number_of(visible_lines(text));
  };
  add("behind", join(lines_behind(fault), "\n"));
  add("stderr", shorten(each.actual.errors, 600));
  if (each.source) add("source", each.source->where());
  if (const auto excerpt = excerpt_to_show(each, fault)) {
    if (excerpt->has_expected)
      json["sides"].push_back(side_json(excerpt->expected, excerpt->is_marked, texts));
    json["sides"].push_back(side_json(excerpt->actual, excerpt->is_marked, texts));
  }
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

Json source_json(const Listing& listing) {
  return {{"files", files_json(listing)}, {"comment", json_text(listing.syntax.line_comment)}};
}

Json details_json(const Result& result, const std::vector<ShownFile>& kept) {
  TextTable texts;
  Json failures = Json::object();
  for (std::size_t i = 0; result.built && i < result.cases.size(); ++i) {
    if (!result.cases[i].passed()) failures[std::to_string(i)] = failure_json(result.cases[i], texts);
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
  constexpr std::size_t most_rows = 200;
  Strings rows = wanted.snippet ? lines_of(visible_lines(wanted.snippet->text)) : Strings{};
  if (wanted.returns) rows.push_back("returns " + shown_value(*wanted.returns));
  if (wanted.form == Case::Form::texts) rows.emplace_back("prints each of these, among other text:");
  for (const ScreenRow& row : screen_rows(wanted.expected.output, wanted.expected.typed)) {
    if (rows.size() > most_rows) break;
    rows.push_back(rows.size() == most_rows ? "…" : text_of(row));
  }
  return {{"name", visible(wanted.name)},
          {"group", visible(wanted.group)},
          {"hidden", wanted.hidden},
          {"points", json_number(wanted.worth())},
          {"rows", rows}};
}

}  // namespace grader
