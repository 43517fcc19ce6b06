#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <csignal>

#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(Holes, AnchorsAndWordEdgesAreThoseOfTheHole) {
  EXPECT_EQ(offset("Guess<<1>>\n{{.*\\bright.*}}", "Guess<<1>>\nright!"), -1);
  EXPECT_EQ(offset("a\n{{^\\d+$}}\nb", "a\n12\nb"), -1);
  EXPECT_EQ(offset("{{\\d\\$}}", "1$"), -1);
  EXPECT_EQ(offset("{{\\d\\$}}", "1"), 0);
}

TEST(Ignore, ABlankLineMayFollowATypedOne) {
  const Comparison blank{.ignore = {.blank_lines = true}};
  EXPECT_EQ(offset("N? <<1>>\nok\n", "N? <<1>>\n\nok\n", blank), -1);
  EXPECT_EQ(offset("N? <<1>>\n\nok\n", "N? <<1>>\nok\n", blank), -1);
  EXPECT_EQ(offset("N? <<1>>\nok\n", "N? \n<<1>>\nok\n", blank), 3);
}

TEST(Order, ASlipEarnsNoCreditIfTheOrderIsWrongToo) {
  EXPECT_TRUE(outcome("Your name? <<a>>\nHi\n", "Your name?<<a>>\nhi\n").only_cosmetic);
  EXPECT_FALSE(outcome("Your name? <<a>>\nHi\n", "<<a>>\nYour name? hi\n").only_cosmetic);
}

TEST(Holes, MatchVaryingOutputAndKeepTheOffsetExact) {
  EXPECT_EQ(offset(R"(took {{\d+}} ms)", "took 123 ms"), -1);
  EXPECT_EQ(offset(R"(took {{\d+}} ms)", "took 123 s"), 9);
  EXPECT_EQ(offset(R"(took {{\d+}} ms)", "took x ms"), 5);
  EXPECT_EQ(offset("{{.*}}, {{.*}}!\n", "a, b, c!!\n"), -1);
  EXPECT_EQ(offset("{{.*}}\n", "one\ntwo\n"), 4);
  EXPECT_EQ(offset("{{.*}}\n", R"({{'\xff\n'}})"), -1);
  EXPECT_EQ(offset("{{\\w+}}? <<a>>\nok", "Name? <<a>>\nok"), -1);
}

TEST(Ignore, ForgivesOnlyWhatItNames) {
  EXPECT_EQ(offset("a\nb\n", "a  \nb\t\n", {.ignore = {.trailing_space = true}}), -1);
  EXPECT_EQ(offset("a\nb\n", "a  \n b\n", {.ignore = {.trailing_space = true}}), 4);
  EXPECT_EQ(offset("a\nb\n", "\na\n \n\nb\n", {.ignore = {.blank_lines = true}}), -1);
  EXPECT_EQ(offset("a\nb\n", "a\n\nc\n", {.ignore = {.blank_lines = true}}), 3);
  EXPECT_EQ(offset("a b? <<1>>\nc\n", "ab ?<<1>>\n c", {.ignore = {.spacing = true}}), -1);
  EXPECT_EQ(offset("1 2\n", "1\n\n2", {.ignore = {.space_amount = true}}), -1);
  EXPECT_EQ(offset("1 2\n", "12\n", {.ignore = {.space_amount = true}}), 1);
  EXPECT_EQ(offset("École x\n", "éCOLE y\n", {.ignore = {.letter_case = true}}), 7);
}

TEST(Tolerance, ComparesNumbersByValue) {
  const Comparison near{.tolerance = Tolerance{.absolute = 0.1}};
  EXPECT_EQ(offset("x=1.0, y=2.\n", "x=1.1, y=1.95e0.\n", near), -1);
  EXPECT_EQ(offset("x=1.0, y=2\n", "x=1.00001, y=-2\n", near), 13);
  EXPECT_EQ(offset("x=1\n", "x=nan\n", near), 2);
}

TEST(Tolerance, KeepsPaddingAndLeavesPatternsTheirDigits) {
  const Comparison near{.tolerance = Tolerance{.absolute = 0.01}};
  EXPECT_EQ(offset("at 12:05", "at 12:5", near), 6);
  EXPECT_EQ(offset(R"(0.{{\d+}} s, 1.5)", "0.123 s, 1.501", near), -1);
}

TEST(Ignore, NeverTurnsAPassIntoAFailure) {
  EXPECT_EQ(offset("a\n{{.*}}\nend\n", "a\n\nend\n", {.ignore = {.blank_lines = true}}), -1);
  EXPECT_EQ(offset("1 2", "12", {.ignore = {.spacing = true}, .tolerance = Tolerance{0.1}}), -1);
}

TEST(Verdicts, RightOutputIsNoPassIfTheProgramWasKilled) {
  EXPECT_EQ(outcome("a\n", "a\n", {}, Signalled{SIGSEGV}).verdict, Verdict::crash);
  EXPECT_EQ(outcome("a\n", "a\n", {}, Stopped::wall_time).verdict, Verdict::time_limit);
  EXPECT_EQ(outcome("a\n", "a\n", {}, Exited{3}).verdict, Verdict::pass);
}

RC_GTEST_PROP(Comparison, FindsTheFirstByteThatDiffers, ()) {
  const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string("aA1 \n.-\xc3\xa9")));
  const std::string shared = *text;
  const std::string expected = shared + *text;
  const std::string actual = shared + *text;
  const CaseStory judgement = story({.expected = {.output = expected}}, {.output = actual});
  RC_ASSERT((judgement.verdict == Verdict::pass) == (expected == actual));
  if (expected != actual)
    RC_ASSERT(judgement.divergence.value().offset ==
              static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin()));
}

RC_GTEST_PROP(Comparison, IgnoringSpacingIsComparingWithoutIt, ()) {
  const auto text =
      rc::gen::resize(6, rc::gen::container<std::string>(rc::gen::elementOf(std::string("a \n"))));
  const std::string expected = *text;
  const std::string actual = *text;
  const bool passed = passes({.expected = {.output = expected}, .comparison = {.ignore = {.spacing = true}}},
                             {.output = actual});
  RC_ASSERT(passed == (join(words_of(expected), "") == join(words_of(actual), "")));
}

}  // namespace
}  // namespace grader::test
