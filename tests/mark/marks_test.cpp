#include "mark/marks.hpp"

#include "mark/assess.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

constexpr auto two_totals =
    "\npoints: 4\ncases: [{name: a, stdout: 'Total: 5'}, {name: b, stdout: 'Total: 6'}]";

double score_of(const std::string& settings, const Strings& dialogues) {
  const Suite suite = suite_from(settings + two_totals);
  return marks_of(evidence_from(suite, dialogues, R"(int main() { printf("total:%d", 6); })"), suite).score;
}

TEST(Marking, ASlipEarnsCreditOnlyIfTheSuiteSaysSo) {
  EXPECT_EQ(score_of("", {"Total: 5", "total:6"}), 4);
  EXPECT_EQ(score_of("cosmetic-credit: 0.25", {"Total: 5", "total:6"}), 5);
  EXPECT_EQ(score_of("cosmetic-credit: 0.25", {"Total: 5", "total:5"}), 4);
}

TEST(Marking, ARuleDeductsButNotBelowZero) {
  const std::string rule = "submission: lab.cpp\nrules: {file-name: {deduct: 5}}";
  EXPECT_EQ(score_of(rule, {"Total: 5", "Total: 6"}), 3);
  EXPECT_EQ(score_of(rule, {"Total: 5", ""}), 0);
}

TEST(Marking, AFailureProvesNothingWhereOurRandDoesNotReach) {
  const Suite suite = suite_from(std::string("rand: msvc") + two_totals);
  Evidence evidence = evidence_from(suite, {"Total: 5", "Total: 9"});
  EXPECT_THAT(assess(evidence, suite).grounds.undecided, IsEmpty());
  evidence.builds[0].out_of_reach = {"random"};
  EXPECT_THAT(assess(evidence, suite).grounds.undecided, ElementsAre(1));
  EXPECT_THAT(assess(evidence, suite).grounds.verdicts, ElementsAre(Verdict::pass, Verdict::not_run));
}

TEST(Marking, TheLmsHasTheLastWordOnLateness) {
  EXPECT_EQ(is_late({.handed_in = 101}, {.due = 100}), true);
  EXPECT_EQ(is_late({.handed_in = 100}, {.due = 100}), false);
  EXPECT_EQ(is_late({.handed_in = 101, .flagged_late = false}, {.due = 100}), false);
  EXPECT_EQ(is_late({}, {.due = 100}), std::nullopt);
}

}  // namespace
}  // namespace grader::test
