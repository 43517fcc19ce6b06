// One libFuzzer target for the parsers that we wrote. The first byte chooses which.

#include <cstdint>
#include <cstdlib>

#include "classroom/adjustment_sheet.hpp"
#include "classroom/download.hpp"
#include "classroom/roster.hpp"
#include "examine/player_protocol.hpp"
#include "explain/build_errors.hpp"
#include "judge/judge.hpp"
#include "languages/c/habits.hpp"
#include "languages/java/isolation.hpp"
#include "model/value.hpp"
#include "mutate/mutations.hpp"
#include "repair/proposals.hpp"
#include "repair/switchboard.hpp"
#include "report/pages.hpp"
#include "rules/author_details.hpp"
#include "rules/prose.hpp"
#include "similarity/profile.hpp"
#include "source/source_file.hpp"
#include "suite/document.hpp"
#include "suite/import/import.hpp"
#include "suite/notation.hpp"
#include "suite/reader.hpp"
#include "suite/scalars.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void fuzz_notation(std::string_view text) {
  const Expectation dialogue = parse_notation(text);
  const Expectation reread = parse_notation(write_notation(dialogue));
  require(reread.output == dialogue.output && reread.typed.size() == dialogue.typed.size());
}

// Two dialogues, with a "|" between them, go through the judge and the page.
void fuzz_judge(std::string_view text, unsigned options) {
  Case wanted{.expected = parse_notation(split(text, '|').front())};
  wanted.comparison.ignore = {(options & 1U) != 0, (options & 2U) != 0, options == 12,
                              options == 13,       options == 14,       false,
                              options == 15};
  if ((options & 16U) != 0) wanted.comparison.tolerance = Tolerance{0.5};
  const Expectation printed = parse_notation(split(text, '|').back());
  const Transcript actual{.output = printed.output, .typed = printed.typed};
  const Outcome outcome = judge(wanted, actual);
  const CaseStory story = story_of(wanted, actual, outcome.verdict);
  require(story.passed() == story.faults.empty());
  require(can_still_earn(wanted, actual) || !outcome.can_earn());
  findings_html({.built = true, .cases = {story}}, Audience::student);
}

void fuzz_source(std::string_view text) {
  const Submission submission{.files = {{"main.cpp", read_source(std::string(text))}}, .units = {"main.cpp"}};
  adapt(submission, {{"conio.h", ""}, {"scanf_s.h", ""}}, {.rand_max = 1, .keep_code_page = true});
  missing_from_header(text);
  count_comments(tokenize(text));
  enclosing_loop(statements_of(tokenize(text)), 2, 3);
  for (const Syntax& syntax : {Syntax{}, Syntax{"#", Syntax::Blocks::indented}}) {
    profile_of({std::string(text), syntax}, {{}, syntax}, {});
    Submission source = submission;
    source.language.syntax = syntax;
    switchboard_of(source, proposals_for(source, {}, {}, 200), "t_");
    mutations_of(source, false);
    doubtful_declarations(source, {true, true});
    for (const char* said :
         {"expected ';' before 'else'", "'a' was not declared", "undefined reference to `f'"})
      build_errors_of({.diagnostics = {{.place = Place{"main.cpp", 2}, .text = said}}}, source);
  }
}

// The first line names the file to import. Then each file is a form feed, its name on a line, and its text.
void fuzz_import(std::string_view text) {
  FileSet files;
  for (const std::string_view file : split(text, '\f')) {
    const std::size_t end = line_end(file, 0);
    if (end < file.size() && stays_inside(std::string(file.substr(0, end))))
      files[std::string(file.substr(0, end))] = file.substr(end + 1);
  }

  import_cases(std::string(text.substr(0, line_end(text, 0))), files_in_memory(files));
}

// A grade sheet, a form feed, and then the names in a download, one a line.
void fuzz_lms(std::string_view text) {
  const RosterFile sheet{.name = "sheet.csv", .bytes = std::string(split(text, '\f').front()), .out_of = 10};
  Roll roll;
  for (const Lms& lms : known_lms()) {
    for (const std::string& name : lines_of(split(text, '\f').back())) {
      const auto claim = lms.claim_of(name);
      if (claim) roll.handins.push_back({.student = claim->student, .full_name = claim->full_name});
    }
  }
  static Spool spool;
  std::vector<Entry> entries;
  for (const std::string& name : lines_of(split(text, '\f').back())) entries.push_back({.name = name});
  recognise_download(entries, spool, {}, {.is_an_archive = true});
  Roster::keys_in(sheet);
  const Roster roster(sheet, roll, "Lab");
  roster.inform(roll);
  std::vector<StudentRow> rows;
  for (const Handin& handin : roll.handins) rows.push_back({.handin = handin, .standing = {.score = 1}});
  const std::string filled = roster.fill(rows, 2, [](std::size_t) { return "a"; }).bytes;
  require(!Sheet(filled, "sheet.csv").rows().empty());
}

void fuzz(unsigned choice, std::string_view text) {
  constexpr unsigned targets = 12;
  switch (choice % targets) {
    case 0: return fuzz_notation(text);
    case 1: return fuzz_judge(text, choice / targets);
    case 2: return fuzz_source(text);
    case 3: read_suite({parse_yaml(text, "suite.yaml")}, {}, files_in_memory({})); return;
    case 4: return fuzz_import(text);
    case 5:
      return require(
          parse_yaml("key: " + yaml_scalar(text, {0, Layout::block}) + "\n", "").items.at(0).text == text);
    case 6: return require(Sheet(text, "sheet.csv").with_rows({}).size() <= 2 * text.size() + 4);
    case 7: return fuzz_lms(text);
    case 8: answer_in(std::string(text), {}); return;
    case 9: isolated_classes({{"A.class", std::string(text)}}, {}); return;
    case 10: literal_of(parse_value(text)); return;
    default: return require(AdjustmentSheet(text, "adjustments.csv").rows().size() <= text.size());
  }
}

}  // namespace
}  // namespace grader

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  try {
    grader::fuzz(data[0], {reinterpret_cast<const char*>(data) + 1, size - 1});
  } catch (const grader::Error&) {
    return 0;
  } catch (const grader::NotationError&) {
    return 0;
  }
  return 0;
}
