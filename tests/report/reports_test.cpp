#include "report/class_reports.hpp"
#include "report/formats/format.hpp"
#include "report/mark_changes.hpp"
#include "report/pages.hpp"
#include "report/student_result.hpp"
#include "report/writeup.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

Result result_from(const std::string& yaml, const Strings& dialogues) {
  const Suite suite = suite_from(yaml);
  return result_of(evidence_from(suite, dialogues), suite);
}

TEST(Reports, TheTextPointsAtTheFirstDifference) {
  EXPECT_EQ(text_report(result_from(R"(cases: [{name: a, transcript: "Name? <<Ada>>\nHi\n"}])",
                                    {"Name?<<Ada>>\nHi\n"}),
                        {}),
            R"(main.cpp: 0 of 1 cases pass. Score: 0/1.
1 thing to fix: a missing space (1 case).

A space is missing after "Name?".
  In case a, with typed input <<like this>>:
    expected  Name?·<<Ada>>
    actual    Name?<<Ada>>
                   ^
)");
}

TEST(Reports, AHiddenCaseShowsNothingInAnyFormat) {
  const Suite suite = suite_from("cases: [{name: h, hidden: true, hint: CANARY, stdout: CANARY!}]");
  const Evidence evidence = evidence_from(suite, {"CANARY"});
  for (const Format& format : formats()) {
    EXPECT_THAT(format.write(result_of(evidence, suite), {}), HasSubstr("CANARY")) << format.name;
    EXPECT_THAT(format.write(result_for_student(evidence, suite), {.style = {.verbose = true}}),
                Not(HasSubstr("CANARY")))
        << format.name;
  }
}

TEST(Reports, AProgramsTextStaysTextInPagesAndSheets) {
  const std::string page = findings_html(
      result_from("cases: [{name: '<i>', stdout: x}]", {"<img src=x>{{'{{'}}#built}}"}), Audience::student);
  EXPECT_THAT(page, HasSubstr("img src=x&gt;{{#built}}"));
  EXPECT_THAT(page, Not(testing::AnyOf(HasSubstr("<img"), HasSubstr("<i>"))));
  EXPECT_EQ(text_cell(" =1+\"a\""), "\"' =1+\"\"a\"\"\"");
  EXPECT_NE(lower(feedback_name("Ada")), feedback_name("ada"));
}

TEST(Reports, AMarkThatMovedComesWithItsReason) {
  const Suite suite = suite_from("cases: [{name: a, stdout: x}, {name: b, stdout: x}]");
  Evidence evidence = evidence_from(suite, {"x", "x"});
  const auto marked = [&] {
    const Brief brief = writeup_of({}, evidence, "", suite).brief;
    return marked_student({}, brief, {.marks = mark(brief.grounds, suite)}, suite, {});
  };
  const Standing before = marked().row.standing;
  evidence.runs["b"].transcript.uncaught = {"IndexError", "list index out of range"};
  EXPECT_EQ(why_mark_moved(before, {"a", "b"}, marked(), writeup_of({}, evidence, "", suite), suite),
            "Case b went from pass to crash. The program crashed with an uncaught exception: \"IndexError: "
            "list index out of range\".");
}

}  // namespace
}  // namespace grader::test
