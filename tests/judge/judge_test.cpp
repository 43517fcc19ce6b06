#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "suite/notation.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

bool is_cosmetic(const std::string& expected, const std::string& actual) {
  return outcome(expected, actual).only_cosmetic;
}

TEST(Cosmetic, ASlipInHowALineIsWritten) {
  for (const char* slip :
       {"Your total is 15. Thanks!", "your TOTAL is 15. thanks!\n", "Your total is:15 Thanks\n\n",
        "Your totl is 15. Thanks!\n", "Your\u00a0total is 15。 Thanks！\n"})
    EXPECT_TRUE(is_cosmetic("Your total is 15. Thanks!\n", slip)) << slip;
}

TEST(Cosmetic, NeverANumberASignOrAnOperator) {
  for (const char* other :
       {"Sum 15 + 2\n", "Sum 1 5 - 2\n", "Sum -15 - 2\n", "Sum 1.5 - 2\n", "Sum 15 * 2\n"})
    EXPECT_FALSE(is_cosmetic("Sum 15 - 2\n", other)) << other;
  EXPECT_FALSE(is_cosmetic("Balance: -$5\n", "Balance: $5\n"));
  EXPECT_FALSE(is_cosmetic("It is <= that\n", "It is < that\n"));
}

TEST(Cosmetic, NeverAWordThatTheDialogueHasElsewhere) {
  EXPECT_FALSE(is_cosmetic("You wins or wind?\nwins\n", "You wins or wind?\nwind\n"));
}

TEST(Cosmetic, ADrawingIsContent) {
  EXPECT_FALSE(is_cosmetic("  *\n ***\n", "*\n***\n"));
  EXPECT_FALSE(is_cosmetic("X . O\n. X .\n", "X O .\n. X .\n"));
  EXPECT_FALSE(is_cosmetic("1 2\n3 4\n", "1 2 3 4\n"));
  EXPECT_TRUE(is_cosmetic("  *\n ***\n", "  * \n *** "));
}

TEST(Verdicts, AnUncaughtExceptionIsACrashUnlessTheCaseExpectsIt) {
  const Transcript died{.output = "8", .ending = Exited{1}, .uncaught = Uncaught{"IndexError"}};
  const Expectation eight{.output = "8"};
  EXPECT_EQ(judge({.expected = eight}, died).verdict, Verdict::crash);
  EXPECT_EQ(judge({.expected = eight, .exit_code = 0}, died).verdict, Verdict::crash);
  EXPECT_EQ(judge({.expected = eight, .exit_code = 1}, died).verdict, Verdict::pass);
  EXPECT_EQ(judge({.expected = eight, .may_raise = true}, died).verdict, Verdict::pass);
}

TEST(Tolerance, TellsApartWholeNumbersThatADoubleCannot) {
  EXPECT_EQ(offset("9007199254740993", "9007199254740992", {.tolerance = Tolerance{0.5}}), 0);
}

TEST(EarlyStop, WaitsForTheEndOfANumber) {
  const Case thirds{.expected = {.output = "0.33 0.33 0.33\n"}, .comparison = {.tolerance = Tolerance{0.01}}};
  for (const char* stump :
       {"3.33e-01 3", "3.33e-01 3.33", "3.33e-01 3.33e", "3.33e-01 3.33e-", "3.33e-01 3.33e-0"})
    EXPECT_TRUE(can_still_earn(thirds, {.output = stump})) << stump;
  EXPECT_FALSE(can_still_earn(thirds, {.output = "3.33e-01 3.33 and so on"}));
}

TEST(EarlyStop, GivesUpOnAnotherAnswer) {
  EXPECT_FALSE(
      can_still_earn({.expected = {.output = "Too high.\nGuess? "}}, {.output = "Too low.\nGuess? "}));
}

// Each piece of a dialogue, and ways in which a program might print it.
const std::vector<Strings> spellings{{"Total", "Total", "total", "Totl", "Toatl"},
                                     {" ", " ", "  ", "", "\t"},
                                     {"\n", "\n", " \n", "\n\n", "\r\n", ""},
                                     {"0.33", "0.33", "3.3333e-01", ".33", "0.330000"},
                                     {"-7", "-7", "-7.0", "−7"},
                                     {"12", "12", "12.001", "+12"},
                                     {":", ":", "", "：", " :"},
                                     {"...", "…", "."},
                                     {"**", "**"},
                                     {"é", "é", "É"},
                                     {"X", "X", "x"},
                                     {"{{\\d+}}", "5", "123"},
                                     {"{{.*}}", "any thing"},
                                     {"<<a>>\n", "<<a>>\n"}};

Comparison any_comparison() {
  const auto sometimes = [] { return *rc::gen::resize(100, rc::gen::inRange(0, 5)) == 0; };
  return {{sometimes(), sometimes(), sometimes(), sometimes(), sometimes(), sometimes(), sometimes()},
          *rc::gen::element(std::optional<Tolerance>(), std::optional(Tolerance{0.01})),
          !sometimes()};
}

RC_GTEST_PROP(EarlyStop, NeverStopsAPrefixOfAnOutputThatEarnsPoints, ()) {
  int earning = 0;
  for (int round = 0; round < 40; ++round) {
    std::string expected;
    std::string actual;
    for (const Strings& piece :
         *rc::gen::resize(9, rc::gen::container<std::vector<Strings>>(rc::gen::elementOf(spellings)))) {
      expected += piece.front();
      actual += *rc::gen::elementOf(Strings(piece.begin() + 1, piece.end()));
    }
    const Case wanted{.expected = parse_notation(expected), .comparison = any_comparison()};
    const Transcript whole = dialogue_from(actual);
    if (!judge(wanted, whole).can_earn()) continue;
    ++earning;
    for (std::size_t size = 0; size <= whole.output.size(); ++size) {
      Transcript so_far{.output = whole.output.substr(0, size), .typed = whole.typed};
      std::erase_if(so_far.typed, [&](const TypedLine& line) { return line.offset > size; });
      RC_ASSERT(std::tuple(expected, actual, size, can_still_earn(wanted, so_far)) ==
                std::tuple(expected, actual, size, true));
    }
  }
  RC_ASSERT(earning >= 5);
}

}  // namespace
}  // namespace grader::test
