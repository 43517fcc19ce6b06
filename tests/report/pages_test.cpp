#include "report/pages.hpp"

#include <re2/re2.h>

#include "report/overview.hpp"
#include "report/student.hpp"
#include "report/writeup.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

// A student's page, by way of the write-up, as `batch` makes it.
class FeedbackPage : public testing::Test {
 protected:
  void grade(const std::string& yaml, const Strings& dialogues) {
    suite_ = suite_from(yaml);
    evidence_ = evidence_from(suite_, dialogues);
  }
  void decide(const std::string& item, double number) {
    decisions_[item] = {.student = "ada", .item = item, .number = number};
  }
  [[nodiscard]] MarkedStudent marked() const {
    const Brief brief = writeup_of(handin_, evidence_, "", suite_).brief;
    return marked_student(handin_, brief,
                          {.marks = mark(brief.grounds, suite_, decisions_), .decisions = decisions_}, suite_,
                          {});
  }
  [[nodiscard]] StudentReports reports() const {
    return reports_on(marked(), writeup_of(handin_, evidence_, "", suite_), suite_);
  }
  [[nodiscard]] std::string html(const std::string& from = "<main>") const {
    const std::string page = reports().feedback;
    return page.substr(page.find(from));
  }
  // As it reads, with everything unfolded.
  [[nodiscard]] std::string text(const std::string& from = "<main>") const {
    std::string words = html(from);
    RE2::GlobalReplace(&words, "<[^>]*>", "");
    return replace_all(join(words_of(words), " "), "&quot;", "\"");
  }
  [[nodiscard]] std::string cases() const { return text("<h3>Cases"); }

  Suite suite_;
  Evidence evidence_;
  Handin handin_{.student = "ada"};
  Decisions decisions_;
};

constexpr const char* doubling = R"(
cases:
  - {name: two, transcript: "Number? <<2>>\nTwice that is 4\n"}
  - {name: five, points: 3, transcript: "Number? <<5>>\nTwice that is 10\n"}
)";

std::string counted_rows(int count, const std::string& lead = "Row") {
  std::string rows;
  for (int i = 0; i < count; ++i) rows += fmt::format("{} {}.\n", lead, i);
  return rows;
}

std::string case_printing(const std::string& name, const std::string& output) {
  return fmt::format("  - {{name: {}, stdout: \"{}\"}}\n", name, replace_all(output, "\n", "\\n"));
}

TEST_F(FeedbackPage, ACaseLeadsWithTheFaultThatCostItsPoints) {
  grade(std::string("slips: {deduct: 0.5}") + doubling,
        {"Number?<<2>>\nTwice that is 4\n", "Number?<<5>>\nTwice that is 25\n"});
  EXPECT_THAT(cases(), HasSubstr(R"(0 / 3 ✗ five The number after "Twice that is" should be 10, not 25. )"
                                 R"(Also: A space is missing after "Number?".)"));
  EXPECT_THAT(html("<h3>Cases"), HasSubstr("Number?<kbd>5</kbd>\n<span class=here>Twice that is <mark>2"));
  EXPECT_THAT(cases(), AllOf(HasSubstr("1 case does not pass, but keeps its points"),
                             HasSubstr("1 / 1 ≈ two A space is missing")));
  EXPECT_THAT(text(), HasSubstr("0 of 2 pass; 1 keeps its points"));
}

TEST_F(FeedbackPage, ACrashAfterASlipIsMarkedWhereItEnded) {
  grade(doubling, {"Number? <<2>>\nTwice that is 4\n", "Number?<<5>>\n"});
  evidence_.runs["five"].transcript.ending = Signalled{11};
  EXPECT_THAT(cases(), HasSubstr("five Your program crashed"));
  EXPECT_THAT(html("<h3>Cases"), AllOf(HasSubstr("<mark>T</mark>wice"), HasSubstr("<mark>(end of output)")));
}

TEST_F(FeedbackPage, AMistakeWithItsOwnPriceIsNotWhatACaseLostItsPointsFor) {
  const std::string goods = "One apple\nOne pear\nOne plum\n";
  grade("cases:\n" + case_printing("a", "Welcome to the shop\n" + goods + "The total is 4\nBye\n"),
        {"Welcome to the shop\nHere is a line to debug with\n" + goods + "The total is 5\nBye\n"});
  ASSERT_EQ(marked().row.mistakes.size(), 2);
  EXPECT_THAT(cases(), ContainsRegex("✗ a [^:]*debug with[^:]*Also: The number"));
  decide(marked().row.mistakes.front().first, 0.25);
  EXPECT_THAT(cases(), ContainsRegex("✗ a The number[^:]*Also: [^:]*debug with"));
}

TEST_F(FeedbackPage, EachCaseHasItsPointsAsTheyAreNow) {
  grade(R"(
groups:
  - {name: first, cases: [{name: a, points: 2, stdout: x}, {name: b, points: 2, stdout: x}]}
  - {name: second, needs: [first], cases: [{name: c, stdout: x}, {name: SECRET, hidden: true, points: 5, stdout: x}]})",
        {"x", "no", "x", "x"});
  EXPECT_THAT(cases(), AllOf(HasSubstr("0 / 2 ✗ b"), HasSubstr("2 / 2 ✓ a"),
                             HasSubstr("0 / 1 ✓ c It scores only once all of first passes."),
                             HasSubstr("not shown: 1 of 1 passed. Points: 0 / 5.")));
  decide("case:b", 2);
  EXPECT_THAT(cases(), AllOf(HasSubstr("2 / 2 ≈ b"), HasSubstr("The instructor set its points."),
                             HasSubstr("1 / 1 ✓ c"), HasSubstr("Points: 5 / 5."), Not(HasSubstr("SECRET"))));
}

TEST_F(FeedbackPage, EveryFailedCaseHasItsWholeDialogueOnRequest) {
  std::string yaml = "cases:\n";
  for (int i = 0; i < 12; ++i) yaml += case_printing(fmt::format("c{}", i), counted_rows(40));
  grade(yaml, Strings(12, replace_all(counted_rows(40), "Row 20.", "Row 99.")));
  EXPECT_THAT(html("</b> c11 "),
              AllOf(HasSubstr("The whole dialogue"), HasSubstr("<span class=far>Row 0.\n"),
                    HasSubstr("Row 5.\n</span>Row 6."), HasSubstr("Row 24.\n<span class=gap>"),
                    HasSubstr("Row 39.\n</span>")));
}

TEST_F(FeedbackPage, FloodsLeaveItSmallAndItSaysWhatItLeftOut) {
  std::string yaml = "cases:\n";
  for (int i = 0; i < 100; ++i) yaml += case_printing(fmt::format("c{}", i), "Done\n");
  grade(yaml, Strings(100, "Done\n" + counted_rows(500, std::string(300, 'w'))));
  EXPECT_LT(reports().feedback.size(), 300 * kilobyte);
  EXPECT_LT(reports().details.dump().size(), 200 * kilobyte);
  EXPECT_THAT(cases(), AllOf(HasSubstr("(400 lines left out)"), HasSubstr("✗ c99"),
                             HasSubstr("it leaves out the dialogues of")));
}

TEST_F(FeedbackPage, AnEndlessLoopIsShownWhereItBegins) {
  grade("cases:\n" + case_printing("a", "Done\n"), {"Done\n" + counted_rows(500)});
  evidence_.runs["a"].transcript.ending = Stopped::output;
  EXPECT_THAT(cases(), AllOf(HasSubstr("a Your program printed more than"),
                             HasSubstr("Row 4. … (495 lines left out) (stopped here)")));
}

TEST_F(FeedbackPage, EveryThingToFixIsThere) {
  std::string yaml = "cases:\n";
  Strings runs;
  for (const std::string& word : words_of("ant bee cat dog eel fox gnu hen ibis jay kiwi")) {
    yaml += case_printing(word, "The " + word + " has 2 legs\n");
    runs.push_back("The " + word + " has 3 legs\n");
  }
  grade(yaml, runs);
  EXPECT_THAT(text(),
              AllOf(HasSubstr("11 things to fix"), HasSubstr(R"(11. The number after "The kiwi has")")));
}

TEST_F(FeedbackPage, ACaseWithNoVerdictHasNotFailed) {
  grade(doubling + std::string("  - {name: h, hidden: true, stdout: x}"),
        {"Number? <<2>>\nTwice that is 4\n", "Number? <<5>>\n", ""});
  for (const char* name : {"five", "h"}) evidence_.runs[name].transcript.drew_by_chance = true;
  EXPECT_THAT(cases(), AllOf(HasSubstr("1 case has no verdict"), HasSubstr("worth 3 ? five"),
                             HasSubstr("not shown: 1 has no verdict."), Not(HasSubstr("✗"))));
  const MarkedStudent student = marked();
  const grader::Json data =
      class_data({.rows = {student.row}, .undecided = {{"ada", student.undecided}}}, {});
  EXPECT_EQ(data["students"][0]["verdicts"], "088");
  decide("case:five", 2);
  decide("case:h", 1);
  EXPECT_THAT(text(), AllOf(HasSubstr("1 of 3 passes; 2 have no verdict."), HasSubstr("2 / 3 ? five")));
}

TEST_F(FeedbackPage, WhatAPlayerCannotJudgeIsNoThingToFix) {
  grade(doubling, {"Number? <<2>>\nTwice that is 4\n", "Number? <<5>>\n"});
  evidence_.runs["five"].transcript.ruling = {.kind = Ruling::Kind::review, .message = "Ask the author."};
  EXPECT_THAT(text() + reports().plain_feedback, Not(ContainsRegex("to fix|Ask the author")));
  EXPECT_THAT(reports().details.dump(), HasSubstr("Ask the author."));
}

TEST_F(FeedbackPage, RemediesAreToldToStaffAlone) {
  const auto expect_told = [&](const std::string& to_student, const std::string& to_staff) {
    const StudentReports all = reports();
    EXPECT_THAT(all.feedback, HasSubstr(to_student));
    EXPECT_THAT(all.feedback + all.plain_feedback, Not(HasSubstr(to_staff)));
    EXPECT_THAT(all.details.dump(), HasSubstr(to_staff));
  };
  grade(doubling, {"", ""});
  Transcript& run = evidence_.runs["two"].transcript;
  run.unmet.library = "numpy";
  expect_told("Your program imports <code>numpy</code>", "Install it");
  run = {.lacked_a_terminal = true};
  expect_told("needs a terminal", "The suite can set");
  run = {};
  evidence_.tool = {.passed_over = "/opt/old/g++"};
  expect_told("0 of 2 pass", "comes first on the PATH");
  handin_.arrival = Arrival::pasted;
  expect_told("The text box may have changed", "decide the score");
  handin_.lack = "It may be of the student bo. Decide the score.";
  handin_.arrival = Arrival::in_part;
  expect_told("could not be read", "student bo");
  handin_.arrival = Arrival::in_doubt;
  evidence_ = {};
  expect_told("Your instructor will look at it", "student bo");
}

TEST_F(FeedbackPage, CodeInASentenceIsSetAsCode) {
  grade("cases: [{name: a, stdout: x, hint: 'Try `a < b`.'}]", {"`y`"});
  EXPECT_THAT(html(), AllOf(HasSubstr("Hint: Try <code>a &lt; b</code>."), HasSubstr("&quot;`y`&quot;")));
}

TEST(Overview, ACaseWithNoVerdictIsNotHeldAgainstTheSuite) {
  ClassResults results{.cases = {"a", "b"}};
  for (const char* name : {"ada", "bo", "cy"})
    results.rows.push_back(
        {.handin = {.student = name}, .standing = {.score = 1, .built = true, .verdicts = "07"}});
  EXPECT_EQ(suspects_json(results).size(), 1);
  results.undecided = {{"ada", {1}}, {"bo", {1}}};
  EXPECT_EQ(suspects_json(results).size(), 0);
}

}  // namespace
}  // namespace grader::test
