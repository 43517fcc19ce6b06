#include "rules/rules.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

Finding finding(const std::string& rule, const Evidence& evidence) {
  const Suite suite = suite_from("submission: lab.cpp\nrules: [" + rule + "]");
  return check_rule(suite.rules.at(0), suite, evidence);
}

TEST(Findings, LeaveOutAFileThatTheBuildLeftOut) {
  Evidence evidence = evidence_from({}, {});
  evidence.submission = submission_from(
      {{"main.cpp", "int main() {}"}, {"draft.cpp", "// one note\nint a;\n// two notes\n// three notes\n"}});
  EXPECT_EQ(finding("comments", evidence).passed, false);
  evidence.builds[0].used.emplace_back("draft.cpp");
  EXPECT_EQ(finding("comments", evidence).passed, true);
}

TEST(Findings, PointAtTheEarliestUse) {
  Evidence evidence = evidence_from({}, {});
  evidence.builds[0].can.lines = true;
  evidence.builds[0].facts = {
      .gathered = {Fact::calls},
      .calls = {{{"main.cpp", 9}, "std::sort"}, {{"main.cpp", 4}, "std::sort"}, {{"main.cpp", 2}, "resort"}}};
  const Finding found = finding("{forbid-call: [sort]}", evidence);
  EXPECT_EQ(found.place.line, 4);
  EXPECT_EQ(found.message, "Calling sort() is not allowed in this task.");
  EXPECT_EQ(finding("{require-call: [sort]}", evidence).passed, true);
}

TEST(Findings, AreNotMadeWithoutTheirFacts) {
  EXPECT_EQ(finding("no-arrays", evidence_from({}, {})).passed, std::nullopt);
  EXPECT_EQ(finding("file-name", {}).message, "Not checked: it needs the source.");
}

TEST(Findings, AHeaderMayBeAskedForByPatterns) {
  const std::string rule = R"({header: {patterns: {group: 'G\d', student ID: 's\d{3}'}}})";
  EXPECT_EQ(finding(rule, evidence_from({}, {}, "// s123 G4\nint main() {}")).passed, true);
  EXPECT_EQ(finding(rule, evidence_from({}, {}, "// s123\nint main() {} // G4")).message,
            "Add your group in a comment at the top of the file.");
}

TEST(Findings, TheTasksOwnWordsAreNobodysName) {
  const Evidence evidence =
      evidence_from({}, {}, "// Snake Ladder\n// 1155000001 a@example.com\nint main() {}");
  EXPECT_EQ(finding("header", evidence).passed, true);
  EXPECT_EQ(finding("{header: {task-words: [snake, ladder]}}", evidence).passed, false);
}

}  // namespace
}  // namespace grader::test
