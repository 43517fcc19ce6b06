#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(Model, ASuiteIsTheSameWhereverItsCasesAreWritten) {
  const Suite high = suite_from("cases: [{name: a, stdout: x}]");
  const Suite low = suite_from("\n\ncases: [{name: a, stdout: x}]");
  EXPECT_FALSE(high == low);
  EXPECT_TRUE(without_whereabouts(high) == without_whereabouts(low));
}

TEST(Model, OnlyAVeryLongCaseIsTypedAllAtOnce) {
  EXPECT_FALSE((Case{.form = Case::Form::transcript, .input = Strings(20'000)}.is_bulk()));
  EXPECT_TRUE((Case{.form = Case::Form::transcript, .input = Strings(20'001)}.is_bulk()));
  EXPECT_TRUE((Case{.form = Case::Form::literal, .input = Strings(2001)}.is_bulk()));
}

TEST(Model, ScriptedDrawsKeepMicrosoftsMaximumOnlyIfTheyFitIt) {
  EXPECT_EQ((Rand{"msvc", {32767}}.maximum()), 32767);
  EXPECT_EQ((Rand{"msvc", {32768}}.maximum()), INT_MAX);
}

TEST(Model, EachCaseHasItsBuild) {
  const Evidence evidence{.builds = {{.key = "a", .ok = true}, {.key = "b"}}, .build_of = {{"late", 1}}};
  EXPECT_EQ(evidence.built_for("early").key, "a");
  EXPECT_EQ(evidence.built_for("late").key, "b");
  EXPECT_TRUE(evidence.has_built());
  EXPECT_FALSE(Evidence{}.has_built());
}

}  // namespace
}  // namespace grader::test
