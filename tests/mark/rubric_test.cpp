#include <rapidcheck.h>

#include "classroom/adjustments.hpp"
#include "mark/assess.hpp"
#include "mark/ledger.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

constexpr Instant deadline = 1'000'000;
constexpr Seconds one_day = 86'400;

// Four cases of 20 points each, and 20 for style.
class Rubrics : public testing::Test {
 protected:
  const Suite suite = suite_from(R"yaml(
total: 100
slips: {deduct: 2, at-most: 3}
manual: [{name: style, points: 20}]
late: {grace: 10m, per-day: 10%, cutoff: 3d}
rules: {no-goto: {deduct: 5}}
groups:
  - {name: first, cases: [{name: a, stdout: "Total: 5\n"}, {name: b, stdout: "Total: 6\n"}]}
  - {name: second, needs: first, cases: [{name: c, stdout: "Mean: 7\n"}, {name: d, stdout: "Most: 8\n"}]}
)yaml");
  const Strings right{"Total: 5\n", "Total: 6\n", "Mean: 7\n", "Most: 8\n"};

  [[nodiscard]] Grounds grounds_of(const Strings& dialogues, bool breaks_the_rule = false) const {
    const std::string source = R"(int main() { printf("Total:%d\nMean:%d\nmean:%d\nMost:%d"); })";
    Grounds grounds = assess(evidence_from(suite, dialogues, source), suite).grounds;
    if (breaks_the_rule) grounds.broken_rules = {0};
    return grounds;
  }

  [[nodiscard]] Marks marks(const Grounds& grounds, const std::string& rows = "", Seconds late_by = 0) const {
    const Handin handin{.student = "ada", .attempts = 1, .handed_in = deadline + late_by};
    const Ledger ledger(
        read_adjustments("student,item,value\n" + rows, "a.csv", suite, {.handins = {handin}}));
    return mark_student(handin, {&grounds}, suite, {.due = deadline}, ledger).marks;
  }
};

TEST_F(Rubrics, ASlipCostsOnceAndSlipsHaveALimit) {
  EXPECT_EQ(marks(grounds_of({"Total:5\n", "Total:6\n", right[2], right[3]})).score, 78);
  EXPECT_EQ(marks(grounds_of({"Total:5\n", "Total:6\n", "mean: 7\n", right[3]})).score, 77);
  EXPECT_EQ(marks(grounds_of({"Total:5\n", "Total:6\n", "Mean:9\n", right[3]})).score, 58);
}

TEST_F(Rubrics, AMarkIsProvisionalUntilItsManualPointsAreGiven) {
  EXPECT_TRUE(marks(grounds_of(right)).is_provisional());
  EXPECT_FALSE(marks(grounds_of(right), "ada,manual:style,0").is_provisional());
  EXPECT_FALSE(marks(grounds_of(right), "ada,score,50").is_provisional());
}

TEST_F(Rubrics, LatenessTakesItsShareOfWhatIsLeftAndExtraComesAfter) {
  const Grounds grounds = grounds_of(right, true);
  const std::string rows = "ada,manual:style,15\nada,extra,1";
  EXPECT_DOUBLE_EQ(marks(grounds, rows, 600).score, 91);
  EXPECT_DOUBLE_EQ(marks(grounds, rows, 601).score, 82);
  EXPECT_DOUBLE_EQ(marks(grounds, rows, one_day + 1).score, 73);
  EXPECT_DOUBLE_EQ(marks(grounds, rows, 3 * one_day + 1).score, 1);
  EXPECT_DOUBLE_EQ(marks(grounds, rows + "\nada,score,77", 9 * one_day).score, 77);
}

TEST_F(Rubrics, WorkWithNoTimeIsNeitherChargedNorFree) {
  const Grounds grounds = grounds_of(right);
  const Ledger styled({{.student = "ada", .item = "manual:style", .number = 20}});
  const Marks found = mark_student({.student = "ada"}, {&grounds}, suite, {.due = deadline}, styled).marks;
  EXPECT_EQ(found.score, 100);
  EXPECT_TRUE(found.is_provisional());
  // As for one program on its own, which is not handed in at all.
  EXPECT_FALSE(mark(grounds, suite, styled.for_student("ada")).is_provisional());
}

TEST_F(Rubrics, ALaterRowWinsAndAStudentsOwnWinsOverEveryones) {
  const Grounds grounds = grounds_of(right, true);
  EXPECT_EQ(marks(grounds, "ada,rule:no-goto,3\nada,rule:no-goto,0\n*,rule:no-goto,9").score, 80);
  EXPECT_EQ(marks(grounds, "*,rule:no-goto,9\nada,rule:no-goto,0\nada,rule:no-goto,none").score, 71);
  EXPECT_EQ(marks(grounds_of(right), "*,rule:no-goto,9").score, 80);
}

TEST_F(Rubrics, APriceBringsBackTheCasesThatItAloneFails) {
  Grounds grounds = grounds_of({"Total: 0\n", right[1], "Mean: 0\n", "Most: 0\n"});
  grounds.mistakes = {{"aa", {0, 2, 3}}, {"bb", {3}}};
  EXPECT_EQ(marks(grounds).score, 20);
  EXPECT_EQ(marks(grounds, "*,mistake:aa,4").score, 56);
  EXPECT_EQ(marks(grounds, "*,mistake:bb,1").score, 20);
  EXPECT_EQ(marks(grounds, "*,mistake:aa,4\n*,mistake:bb,1").score, 75);
  grounds.mistakes[1].is_slip = true;
  EXPECT_EQ(marks(grounds, "*,mistake:aa,4").score, 74);
  EXPECT_EQ(marks(grounds, "ada,case:a,20\nada,group:second,7").score, 47);
}

TEST_F(Rubrics, TheBreakdownAlwaysAddsUp) {
  const Strings rows{"ada,extra,-30",  "*,extra,4",           "ada,score,12.5",     "*,manual:style,7",
                     "ada,case:a,3.3", "ada,group:second,11", "ada,rule:no-goto,90"};
  EXPECT_TRUE(rc::check([&] {
    Strings dialogues;
    for (const std::string& each : right)
      dialogues.push_back(*rc::gen::elementOf(Strings{each, lower(each), replace_all(each, " ", ""), "no"}));
    const Marks found =
        marks(grounds_of(dialogues), join(*rc::gen::container<Strings>(3, rc::gen::elementOf(rows)), "\n"),
              *rc::gen::inRange<Seconds>(0, 5 * one_day));
    double sum = 0;
    for (const MarkLine& line : found.breakdown) sum += line.points;
    RC_ASSERT(std::abs(sum - found.score) < 1e-6 && found.score >= 0);
  }));
}

}  // namespace
}  // namespace grader::test
