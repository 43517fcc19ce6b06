#include "judge/judge.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <csignal>

#include "dialogue/notation.hpp"

namespace grader {
namespace {

Judgement compare(const std::string& expected, const std::string& actual, const Comparison& comparison = {},
                  Ending ending = {}) {
  const Expectation did = parse_notation(actual);
  return judge({.expected = parse_notation(expected), .comparison = comparison},
               {.output = did.output, .typed = did.typed, .ending = ending});
}

std::string explain(const std::string& expected, const std::string& actual) {
  Strings sentences;
  for (const Fault& fault : compare(expected, actual).faults)
    sentences.push_back(std::string(name_of(fault.cause)) + ": " + fault.message);
  return join(sentences, "\n");
}

// The offset of the divergence, or -1 for a pass.
int offset(const std::string& expected, const std::string& actual, const Comparison& comparison = {}) {
  const Judgement judgement = compare(expected, actual, comparison);
  return judgement.verdict == Verdict::pass ? -1 : static_cast<int>(judgement.divergence.value().offset);
}

TEST(Causes, Whitespace) {
  EXPECT_EQ(explain("Name? <<a>>\nHi\n", "Name?<<a>>\nHi\n"),
            "whitespace: A space is missing after \"Name?\".");
  EXPECT_EQ(explain("Hi, Ada\n", "Hi, Ada"), "whitespace: A newline is missing after \"Hi, Ada\".");
  EXPECT_EQ(explain("one\ntwo\n", "one \ntwo\n"), "whitespace: There is an extra space after \"one\".");
  EXPECT_EQ(explain("one\ntwo\n", "one\n\ntwo\n"), "whitespace: There is an extra blank line after \"one\".");
  EXPECT_EQ(explain("a b\n", "a\tb\n"), "whitespace: There should be a space after \"a\", not a tab.");
}

TEST(Causes, SlipsThatLookLikeSomethingElse) {
  EXPECT_EQ(
      explain("one\ntwo\n", "one/ntwo\n"),
      R"(whitespace: The text "/n" is printed after "one", where a newline should be; write \n, with one backslash.)");
  EXPECT_EQ(explain("(1-9)\n", "(1 - 9)\n"),
            R"(whitespace: The spacing is wrong after "(1": it should be "-", not " - ".)");
  EXPECT_EQ(explain("Name: x\n", R"(Name{{'\xa1G x\n'}})"),
            R"(look-alike: There is a full-width mark (\xa1G) after "Name"; type a colon (:) instead.)");
}

TEST(Causes, SlipsInsideALine) {
  EXPECT_EQ(explain("Try again.\n", "Try Again.\n"),
            "letter-case: Capital and small letters matter: \"Again\" should be \"again\".");
  EXPECT_EQ(explain("(2-4)\n", "(2–4)\n"),
            "look-alike: There is an en dash (–) after \"(2\"; type a hyphen (-) instead.");
  EXPECT_EQ(explain("He loses.\n", "He looses.\n"),
            "spelling: The word \"looses\" should be spelt \"loses\".");
  EXPECT_EQ(explain("2 time(s).\n", "2 times.\n"),
            "punctuation: There should be \"(s)\" after \"2 time\", not \"s\".");
  EXPECT_EQ(explain("Total: 15\n", "Total: -15\n"),
            "number: The number after \"Total:\" should be 15, not -15.");
}

TEST(Causes, ExtraWordsAndAnOverlongPromptBeforeAPattern) {
  EXPECT_EQ(explain("He loses.\n", "He loses the game.\n"),
            "extra-output: The text \"the game\" should not be printed after \"He loses\".");
  EXPECT_EQ(explain("Guess<<1>>\n{{.*}}\n", "Guess <<1>>\nlow\n"),
            "whitespace: There is an extra space after \"Guess\".");
}

TEST(Causes, LinesAreAlignedFirst) {
  EXPECT_EQ(explain("Game 1\nGuess? <<5>>\nHI\n", "Game 1\nsecret 3\nGuess? <<5>>\nHI\n"),
            "extra-output: The line \"secret 3\" should not be printed here.");
  EXPECT_EQ(explain("Winners:\nPlayer 1\nPlayer 2\n", "Winners:\nPlayer 2\n"),
            "missing-output: The line \"Player 1\" is missing.");
}

TEST(Causes, AnotherAnswerIsNotASlip) {
  EXPECT_EQ(explain("It is HI.\n", "It is LO.\n"),
            "other: Your program printed \"It is LO.\" where \"It is HI.\" was expected.");
  EXPECT_FALSE(compare("It is valid\n", "It is invalid\n").only_cosmetic);
  EXPECT_FALSE(compare("It is Monday\n", "It is Sunday\n").only_cosmetic);
  EXPECT_FALSE(compare("At 3 am\n", "At 3 pm\n").only_cosmetic);
  EXPECT_FALSE(compare("Grade B+\n", "Grade B-\n").only_cosmetic);
  EXPECT_FALSE(compare("x = 1.5\n", "x = 15\n").only_cosmetic);
}

TEST(Order, ReadingBeforePromptingFails) {
  EXPECT_EQ(
      explain("Name? <<a>>\nHi\n", "<<a>>\nName? Hi\n"),
      "order: Your program reads input before it has shown \"Name?\"; print (and flush) first, then read.");
  EXPECT_EQ(offset("Name? <<a>>\nHi\n", "<<a>>\nName? Hi\n"), 0);
  EXPECT_EQ(offset("Name? <<a>>\nHi\n", "Name? Hi\n"), 6);
  EXPECT_EQ(offset("Name? <<a>>\nHi\n", "<<a>>\nName? Hi\n", {.order = false}), -1);
}

TEST(Order, AReadTooManyOrTooFewExplainsWhatFollows) {
  const std::string expected = "Age? <<1>>\nPet? <<cat>>\nSo you like cats.\n";
  EXPECT_EQ(
      explain(expected, "Age? <<1>>\n<<cat>>\nPet? No pet was given!\n"),
      "order: Your program reads another line straight after \"1\", without printing anything in between.");
  EXPECT_EQ(explain(expected, "Age? <<1>>\nPet? No pet was given!\n"),
            "order: Your program never reads the line \"cat\", which is typed after \"Pet?\".");
  EXPECT_EQ(offset(expected, "Age? <<1>>\nPet? No pet was given!\n"), 10);
  EXPECT_EQ(explain("How old? <<1>>\nHow tall? <<2>>\n", "<<1>>\nHow tall? <<2>>\n"),
            "missing-output: The text \"How old?\" is missing.");
}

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
  EXPECT_TRUE(compare("Your name? <<a>>\nHi\n", "Your name?<<a>>\nhi\n").only_cosmetic);
  EXPECT_FALSE(compare("Your name? <<a>>\nHi\n", "<<a>>\nYour name? hi\n").only_cosmetic);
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
  EXPECT_EQ(compare("a\n", "a\n", {}, Signalled{SIGSEGV}).verdict, Verdict::crash);
  EXPECT_EQ(compare("a\n", "a\n", {}, Stopped::wall_time).verdict, Verdict::time_limit);
  EXPECT_EQ(compare("a\n", "a\n", {}, Exited{3}).verdict, Verdict::pass);
}

TEST(Divergence, CountsColumnsInCharacters) {
  const Divergence divergence = compare("x\n開口中 a\n", "x\n開口中 b\n").divergence.value();
  EXPECT_EQ(std::tuple(divergence.offset, divergence.line, divergence.column), std::tuple(12, 2, 5));
}

RC_GTEST_PROP(Comparison, FindsTheFirstByteThatDiffers, ()) {
  const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string("aA1 \n.-\xc3\xa9")));
  const std::string shared = *text;
  const std::string expected = shared + *text;
  const std::string actual = shared + *text;
  const Judgement judgement = judge({.expected = {.output = expected}}, {.output = actual});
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
}  // namespace grader
