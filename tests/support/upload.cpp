#include "support/upload.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "classroom/intake.hpp"

namespace grader::test {

std::string scoring(int score) { return fmt::format("int main(void) {{ int score = {}; }}\n", score); }

Upload upload_from(const FileSet& download, const std::string& sheet, std::optional<double> out_of) {
  const TempFolder folder;
  for (const auto& [name, bytes] : download) write_file(folder.path() / name, bytes);
  const RosterFile file{.name = "sheet.csv", .bytes = sheet, .out_of = out_of};
  const Suite suite = suite_from("name: Lab 2\n");
  Intake intake = take_in(folder.path(), suite, {.known_keys = Roster::keys_in(file)});
  const Roster roster(file, intake.roll, suite.name);
  roster.inform(intake.roll);
  std::vector<StudentRow> rows;
  for (std::size_t i = 0; i < intake.handed.size(); ++i) {
    double score = 0;
    for (const auto& [name, text] : intake.files_of(intake.handed[i].back()))
      RE2::PartialMatch(text, R"(score = (\d+))", &score);
    rows.push_back({.handin = intake.roll.handins[i], .standing = {.score = score}});
    if (rows.back().handin.arrival == Arrival::in_doubt) rows.back().standing.score.reset();
  }
  auto [bytes, outcome] = roster.fill(rows, 100, [](std::size_t) { return "a < b"; });
  return {intake.roll, std::move(bytes), std::move(outcome)};
}

}  // namespace grader::test
