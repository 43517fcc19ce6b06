#include "report/word_fault.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

std::string sentences(const std::string& expected, const std::string& actual) {
  Strings all;
  for (const Fault& fault : story(expected, actual).faults)
    all.push_back(std::string(name_of(fault.cause)) + ": " + word(fault).message);
  return join(all, "\n");
}

TEST(Causes, Whitespace) {
  EXPECT_EQ(sentences("Name? <<a>>\nHi\n", "Name?<<a>>\nHi\n"),
            "whitespace: A space is missing after \"Name?\".");
  EXPECT_EQ(sentences("Hi, Ada\n", "Hi, Ada"), "whitespace: A newline is missing after \"Hi, Ada\".");
  EXPECT_EQ(sentences("one\ntwo\n", "one \ntwo\n"), "whitespace: There is an extra space after \"one\".");
  EXPECT_EQ(sentences("one\ntwo\n", "one\n\ntwo\n"),
            "whitespace: There is an extra blank line after \"one\".");
  EXPECT_EQ(sentences("a b\n", "a\tb\n"), "whitespace: There should be a space after \"a\", not a tab.");
}

TEST(Causes, SlipsThatLookLikeSomethingElse) {
  EXPECT_EQ(
      sentences("one\ntwo\n", "one/ntwo\n"),
      R"(whitespace: The text "/n" is printed after "one", where a newline should be; write \n, with one backslash.)");
  EXPECT_EQ(sentences("(1-9)\n", "(1 - 9)\n"),
            R"(whitespace: The spacing is wrong after "(1": it should be "-", not " - ".)");
  EXPECT_EQ(sentences("Name: x\n", R"(Name{{'\xa1G x\n'}})"),
            R"(look-alike: There is a full-width mark (\xa1G) after "Name"; type a colon (:) instead.)");
}

TEST(Causes, SlipsInsideALine) {
  EXPECT_EQ(sentences("Try again.\n", "Try Again.\n"),
            "letter-case: Capital and small letters matter: \"Again\" should be \"again\".");
  EXPECT_EQ(sentences("(2-4)\n", "(2–4)\n"),
            "look-alike: There is an en dash (–) after \"(2\"; type a hyphen (-) instead.");
  EXPECT_EQ(sentences("He loses.\n", "He looses.\n"),
            "spelling: The word \"looses\" should be spelt \"loses\".");
  EXPECT_EQ(sentences("2 time(s).\n", "2 times.\n"),
            "punctuation: There should be \"(s)\" after \"2 time\", not \"s\".");
  EXPECT_EQ(sentences("Total: 15\n", "Total: -15\n"),
            "number: The number after \"Total:\" should be 15, not -15.");
}

TEST(Causes, APatternThatIsPrintedAsItWasWrittenIsNoDifferenceOfNothing) {
  const CaseStory told = story("{{:}} ", "{{'{{:}} '}}", {.ignore = {.trailing_space = true}});
  ASSERT_EQ(told.faults.size(), 1U);
  EXPECT_EQ(word(told.faults[0]).message, "There should not be \"{{\" at the very start.");
}

TEST(Causes, APatternIsNotFedTheNextLine) {
  EXPECT_EQ(sentences("Name: {{.+}}\nbye\n", "Name: \nbye\n"),
            "other: Your program printed nothing where the pattern .+ should fit.");
  EXPECT_EQ(sentences("Name: {{.+}}\nbye\n", "Name: \nAda\nbye\n"),
            "whitespace: There is an extra newline after \"Name:\".");
}

TEST(Causes, ExtraWordsAndAnOverlongPromptBeforeAPattern) {
  EXPECT_EQ(sentences("He loses.\n", "He loses the game.\n"),
            "extra-output: The text \"the game\" should not be printed after \"He loses\".");
  EXPECT_EQ(sentences("Guess<<1>>\n{{.*}}\n", "Guess <<1>>\nlow\n"),
            "whitespace: There is an extra space after \"Guess\".");
}

TEST(Causes, LinesAreAlignedFirst) {
  EXPECT_EQ(sentences("Game 1\nGuess? <<5>>\nHI\n", "Game 1\nsecret 3\nGuess? <<5>>\nHI\n"),
            "extra-output: The line \"secret 3\" should not be printed here.");
  EXPECT_EQ(sentences("Winners:\nPlayer 1\nPlayer 2\n", "Winners:\nPlayer 2\n"),
            "missing-output: The line \"Player 1\" is missing.");
}

TEST(Causes, AnotherAnswerIsNotASlip) {
  EXPECT_EQ(sentences("It is HI.\n", "It is LO.\n"),
            "other: Your program printed \"It is LO.\" where \"It is HI.\" was expected.");
  EXPECT_FALSE(outcome("It is valid\n", "It is invalid\n").only_cosmetic);
  EXPECT_FALSE(outcome("It is Monday\n", "It is Sunday\n").only_cosmetic);
  EXPECT_FALSE(outcome("At 3 am\n", "At 3 pm\n").only_cosmetic);
  EXPECT_FALSE(outcome("Grade B+\n", "Grade B-\n").only_cosmetic);
  EXPECT_FALSE(outcome("x = 1.5\n", "x = 15\n").only_cosmetic);
}

TEST(Order, ReadingBeforePromptingFails) {
  EXPECT_EQ(
      sentences("Name? <<a>>\nHi\n", "<<a>>\nName? Hi\n"),
      "order: Your program reads input before it has shown \"Name?\"; print (and flush) first, then read.");
  EXPECT_EQ(offset("Name? <<a>>\nHi\n", "<<a>>\nName? Hi\n"), 0);
  EXPECT_EQ(offset("Name? <<a>>\nHi\n", "Name? Hi\n"), 6);
  EXPECT_EQ(offset("Name? <<a>>\nHi\n", "<<a>>\nName? Hi\n", {.order = false}), -1);
}

TEST(Order, AReadTooManyOrTooFewExplainsWhatFollows) {
  const std::string expected = "Age? <<1>>\nPet? <<cat>>\nSo you like cats.\n";
  EXPECT_EQ(
      sentences(expected, "Age? <<1>>\n<<cat>>\nPet? No pet was given!\n"),
      "order: Your program reads another line straight after \"1\", without printing anything in between.");
  EXPECT_EQ(sentences(expected, "Age? <<1>>\nPet? No pet was given!\n"),
            "order: Your program never reads the line \"cat\", which is typed after \"Pet?\".");
  EXPECT_EQ(offset(expected, "Age? <<1>>\nPet? No pet was given!\n"), 10);
  EXPECT_EQ(sentences("How old? <<1>>\nHow tall? <<2>>\n", "<<1>>\nHow tall? <<2>>\n"),
            "missing-output: The text \"How old?\" is missing.");
}

TEST(Divergence, CountsColumnsInCharacters) {
  const Divergence divergence = story("x\n開口中 a\n", "x\n開口中 b\n").divergence.value();
  EXPECT_EQ(std::tuple(divergence.offset, divergence.line, divergence.column), std::tuple(12, 2, 5));
}

}  // namespace
}  // namespace grader::test
