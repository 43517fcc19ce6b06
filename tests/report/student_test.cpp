#include "report/student.hpp"

#include "report/excerpt.hpp"
#include "report/formats/format.hpp"
#include "report/pages.hpp"
#include "report/student_result.hpp"
#include "report/writeup.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

// The first case passes, and the second lacks a space.
class OneStudent : public testing::Test {
 protected:
  [[nodiscard]] StudentReports reports(const Handin& handin, const std::string& failure = "") const {
    const Writeup writeup = writeup_of(handin, evidence_, failure, suite_);
    return reports_on(
        marked_student(handin, writeup.brief, {.marks = mark(writeup.brief.grounds, suite_)}, suite_, {}),
        writeup, suite_);
  }
  [[nodiscard]] std::string report_as(const std::string& format) const {
    return std::ranges::find(formats(), format, &Format::name)
        ->write(result_of(evidence_, suite_), {.secret = "S"});
  }

  Suite suite_ = suite_from("name: Lab\ncases: [{name: 'a#1', stdout: x}, {name: b, stdout: x y}]");
  Evidence evidence_ = evidence_from(suite_, {"x", "xy"});
};

TEST_F(OneStudent, TheirEntryIsWhoTheyAreAndThenWhatACheckGives) {
  grader::Json wanted = grader::Json::parse(
      R"({"student": "ada", "name": "", "attempt": null, "attempts": 1, "commit": null, "late": null,
    "status": "graded", "feedback": "feedback/ada.html", "attempt_number": 1, "comment": "", "adjustments": []})");
  wanted.update(result_json(result_of(evidence_, suite_)));
  EXPECT_EQ(reports({.student = "ada"}).result.dump(), wanted.dump());
}

TEST_F(OneStudent, TheirTextHasTheMarkAndThenTheFindings) {
  EXPECT_EQ(reports({.student = "ada"}).plain_feedback,
            "Lab: 1 of 2\nmain.cpp\n\n      1  The cases (worth 2): 1 of 2 passes.\n\n" +
                text_findings(result_of(evidence_, suite_)));
}

TEST_F(OneStudent, AFailureOfTheGraderIsToldToStaffAlone) {
  const StudentReports all = reports({.student = "ada"}, "the disk is full");
  EXPECT_EQ(all.result["status"], "grader-error");
  EXPECT_EQ(writeup_of({}, evidence_, "the disk is full", suite_).brief.trouble,
            "Not graded, through no fault of the student: the disk is full.");
  EXPECT_THAT(all.feedback + all.plain_feedback, Not(HasSubstr("disk")));
}

TEST_F(OneStudent, ASettledMarkComesWithItsOwnReports) {
  const Writeup writeup{.writings = {.result = grader::packed({{"feedback", "old.html"}, {"score", 4}}),
                                     .details = grader::packed({{"html", "<p>4"}}),
                                     .feedback = "<html>4"},
                        .settled = StudentRow{.handin = {.student = "ada"}}};
  const StudentReports all = reports_on({.row = *writeup.settled}, writeup, suite_);
  EXPECT_EQ(all.result.dump(), R"({"feedback":"feedback/ada.html","score":4})");
  EXPECT_EQ(all.details.dump(), R"({"html":"<p>4","files":[],"comment":"//","mark":""})");
  EXPECT_EQ(all.feedback, "<html>4");
}

TEST_F(OneStudent, AsTap) {
  EXPECT_EQ(report_as("tap"), R"(TAP version 13
1..2
ok 1 - a\#1
not ok 2 - b
#   A space is missing after "x".
#   In case b:
#     expected  x·y
#     actual    xy
#                ^
)");
}

TEST_F(OneStudent, AsJUnit) {
  EXPECT_EQ(report_as("junit"), R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Lab" tests="2" failures="1" errors="0" skipped="0">
  <testsuite name="Lab" tests="2" failures="1" errors="0" skipped="0">
    <testcase classname="Lab.cases" name="a#1" />
    <testcase classname="Lab.cases" name="b">
      <failure message="A space is missing after &quot;x&quot;." type="wrong-output">  A space is missing after "x".
  In case b:
    expected  x·y
    actual    xy
               ^
</failure>
    </testcase>
  </testsuite>
</testsuites>
)");
}

TEST_F(OneStudent, AsGitHubCommands) {
  EXPECT_EQ(report_as("github"),
            "::stop-commands::S\n" + report_as("text") +
                "::S::\n"
                "::error title=a missing space (1 case)::A space is missing after \"x\".%0A  In case b:%0A"
                "    expected  x·y%0A    actual    xy%0A               ^%0A\n");
}

TEST(Excerpts, ARowEndsAtANewlineOrWhereALineWasTyped) {
  const Transcript run = dialogue_from("Hi\nN? <<2>>\n4");
  Strings rows;
  for (const ScreenRow& row : screen_rows(run.output, run.typed))
    rows.push_back(row.printed + "|" + row.typed.value_or("-"));
  EXPECT_THAT(rows, ElementsAre("Hi\n|-", "N? |2", "4|-"));
}

TEST(Excerpts, OnlyTheSpacesThatMatterAreMadeVisible) {
  const MarkedRow row = mark_row({{{"a b  c d \n"}}, 0, 4}, 80);
  EXPECT_THAT((Strings{row.before, row.at, row.after}), ElementsAre("a b·", "·", "c d·↵"));
}

TEST(Pages, DataCannotEndItsScriptElement) {
  EXPECT_EQ(overview_block("class", R"(["</script>"])"),
            "<script type=\"application/json\" id=\"class\">[\"\\u003c/script>\"]</script>\n");
}

TEST(Pages, TheModulesAreLinkedOnceEachAndNothingIsLeftToLoad) {
  Strings lines = lines_of(overview_end());
  std::erase_if(lines, [](const std::string& line) {
    return !line.starts_with("import") && !line.starts_with("export") && !line.starts_with("} from") &&
           !line.starts_with("function make(") && line != "arrive();";
  });
  EXPECT_THAT(lines, ElementsAre("function make(tag, properties, ...children) {", "arrive();"));
}

}  // namespace
}  // namespace grader::test
