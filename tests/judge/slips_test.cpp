#include "judge/slips.hpp"

#include <fmt/format.h>

#include <random>

#include "mark/assess.hpp"
#include "suite/notation.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

// A program has the strings that "|" parts in `strings`.
struct Sample {
  std::string expected;
  std::string actual;
  std::string strings;
  Strings input = {};
};

std::string source_with(const std::string& strings) {
  return "int main() { print(\"" + replace_all(replace_all(strings, "\n", "\\n"), "|", "\", \"") + "\"); }";
}

// Both schemes must agree on whether there are any.
Strings slip_ids(const Sample& sample) {
  static const Suite blank = suite_from("cosmetic-credit: 0.5\ncases: [{name: a, stdout: x}]");
  Suite suite = blank;
  suite.cases[0].expected = parse_notation(sample.expected);
  suite.cases[0].input = sample.input;
  Evidence evidence{.submission = Submission{.files = {{"main.cpp", {.text = source_with(sample.strings)}}}},
                    .builds = {{.ok = true}}};
  evidence.runs["a"].transcript = dialogue_from(sample.actual);
  const Grounds grounds = assess(evidence, suite).grounds;
  Strings ids;
  for (const Blame& slip : grounds.slips) ids.push_back(slip.id);
  EXPECT_EQ(mark(grounds, suite).score, ids.empty() ? 0 : 0.5) << sample.actual;
  return ids;
}

Strings slip_ids(const std::string& expected, const std::string& actual, const std::string& strings) {
  return slip_ids({expected, actual, strings});
}

const std::vector<Sample> true_slips{
    {"Name? <<Ada>>\nHi\n", "Name?<<Ada>>\nHi\n", "Name?|Hi"},
    {"Name? <<Ada>>\nHi\n", "Name:\n<<Ada>>\nHi\n", "Name:\n|Hi"},
    {"Name: <<Ada>>\n", "Name:- <<Ada>>\n", "Name:- "},
    {"Player 1 loses.\n", "Player 1 looses.\n", "Player | looses.| loses "},
    {"> <<go>>\nnorth\n", "><<go>>\nnorth\n", ">"},
    {"> north\n", ">north\n", ">"},
    {"Again (y/n)? <<n>>\n", "Again [Y/N]: <<n>>\n", "Again [Y/N]: ", {"n"}},
    {"Pick one (1-9): <<2>>\n", "Pick one 1 - 9: <<2>>\n", "Pick one 1 - 9: "},
    {"Enter 2 numbers: <<2>>\n", "Enter 2 number: <<2>>\n", "Enter 2 number: "},
    {"Total: 5\n", "Total: 5", "Total: %d"},
    {"Total: 5\n", "\nTotal: 5 \n\n", "Total: %d"},
    {"Total: 5\n", "Total = 5\n", "Total = {total}"},
    {"Total: -5\n", "Total:-5\n", "Total:"},
    {"Total: $5.00\n", "Total: $ 5.00\n", "Total: $"},
    {"Share: 50%\n", "Share: 50 %\n", "Share: %d %%"},
    {"The area is 7.5.\n", "The area is 7.5\n", "The area is ", {"2.5"}},
    {"Hello, Ada!\n", "Hello, Ada !\n", "Hello,|!", {"Ada"}},
    {"Hello, Ada!\n", "HelloAda.\n", "Hello|.", {"Ada"}},
    {"Dear Ada,\n", "Dear Ada\n", "Dear ", {"Ada"}},
    {"'noon' is a palindrome\n", "noon is a palindrome\n", "%s is a palindrome", {"noon"}},
    {"Game #1\n", "Game 1\n", "Game "},
    {"Too high.\nToo low.\n", "Too high.Too low.\n", "Too high.|Too low."},
    {"Goodbye, and thanks\n", "Good bye and thanks\n", "Good bye and thanks"},
    {"Thanks for playing\n", "Thank for playng\n", "Thank for playng"},
    {"Congratulations!\n", "Congratulation!\n", "Congratulation!"},
    {"Month: February\n", "Month: Febuary\n", "Month: |January|Febuary"},
    {"It took 5 guesses\n", "It took 5 gueses\n", "It took %d gueses"},
    {"Yes\n", "YES\n", "YES|NO"},
    {"Don't go...\n", "Don’t go.\n", "Don’t go."},
    {"Name  Score\n", "Name    score\n", "{'Name':<8}{'score'}"},
    {"Sum: 3 + 4 = 7\n", "Sum: 3+4=7\n", "Sum: %d+%d=%d"},
    {"List: [1, 2, 3]\n", "List: [1,2,3]\n", "List: [|,|]"},
    {"1 2 3\n", "1 2 3 \n", " "},
    {"# #\n###\n", "# # \n### \n", "#"},
    {"Took {{\\d+}} ms.\nBye\n", "Took: 12 ms\nbye\n", "Took: %d ms\nbye"}};

const std::vector<Sample> wrong_answers{
    {"Word: _ _ k _\n", "Word: k\n", "Word:"},
    {"Word: _ a _\n", "Word: _ _ a\n", "Word:"},
    {"Word: _ _ _\n", "Word:\n", "Word:"},
    {"Word: - a -\n", "Word: a -\n", "Word:"},
    {"Word: ..k.\n", "Word: .k..\n", "Word:"},
    {"Word: c a ?\n", "Word: c a\n", "Word:"},
    {"Word: c  e\n", "Word: c e\n", "Word:"},
    {"Row one: X . O\n", "Row one: X O .\n", "Row one:"},
    {"Monday: #\n", "Monday:\n", "Monday:"},
    {"Line: y = 3x - 2\n", "Line: y = 3x 2\n", "Line: y = %dx %s%d|+ "},
    {"Slope: - 2x\n", "Slope: 2x\n", "Slope: "},
    {"Slope: -x\n", "Slope: x\n", "Slope: "},
    {"Slope: cos x - sin x\n", "Slope: cos x sin x\n", "Slope: |cos x|sin x"},
    {"Change is 5\n", "Change is-5\n", "Change is"},
    {"Check: 5! = 120\n", "Check: 5 = 120\n", "Check: "},
    {"Range: [1, 5)\n", "Range: [1, 5]\n", "Range: "},
    {"Balance: (5)\n", "Balance: 5\n", "Balance: "},
    {"Unmatched: (\n", "Unmatched: [\n", "Unmatched: "},
    {"Last mark: '?'\n", "Last mark: '!'\n", "Last mark: '%c'"},
    {"In words: eighty\n", "In words: eight\n", "In words:|seven eight nine"},
    {"In words: eighty\n", "In words: eight\n", "In words: eight"},
    {"sixty\n", "sixth\n", "fifth|sixth"},
    {"It is a horse\n", "It is a house\n", "It is a |horse|house"},
    {"You waited 1 day\n", "You waited 1 days\n", "You waited %d days"},
    {"You have two cats\n", "You have two cat\n", "You have |two|cat|s"},
    {"Grade: B-\n", "Grade: B\n", "Grade: B"},
    {"Blood: AB-\n", "Blood: AB\n", "Blood: AB"},
    {"Symbol: Co\n", "Symbol: CO\n", "Symbol: |Co|CO"},
    {"Upper: HELLO\n", "Upper: hello\n", "Upper:|Try a word such as hello", {"hello"}},
    {"Upper: QUIT\n", "Upper: quit\n", "Upper:|quit", {"quit"}},
    {"Title: The Hobbit\n", "Title: the Hobbit\n", "Title:|the", {"the hobbit"}},
    {"Reversed: olleh\n", "Reversed: olelh\n", "Reversed: ", {"hello"}},
    {"Cipher: khoor!\n", "Cipher: khoor\n", "Cipher: ", {"hello!"}},
    {"Clean: dont\n", "Clean: don't\n", "Clean: ", {"don't"}},
    {"Trimmed: hi\n", "Trimmed:   hi \n", "Trimmed: ", {"  hi "}},
    {"Squeezed: to be\n", "Squeezed: to   be\n", "Squeezed: ", {"to   be"}},
    {"Snake: my_name\n", "Snake: my name\n", "Snake: ", {"my name"}},
    {"Spelt: c a t\n", "Spelt: cat\n", "Spelt: ", {"cat"}},
    {"FizzBuzz\n", "Fizz\nBuzz\n", "Fizz|Buzz"},
    {"Date: 2024-01-02\n", "Date: 2024 01 02\n", "Date: "},
    {"Time: 12:30\n", "Time: 12-30\n", "Time: "},
    {"Primes: 2, 3, 5\n", "Primes: 2 3 5\n", "Primes: "},
    {"Primes: 2, 3, 5\n", "Primes: 2, 3, 5,\n", "Primes: |, "},
    {"Colours: red, green\n", "Colours: red green\n", "Colours: |red|green"},
    {"Found: []\n", "Found:\n", "Found:"},
    {"Pair: (1, 2)\n", "Pair: [1, 2]\n", "Pair: "},
    {"Took {{\\d+}}\nUpper: HI\n", "Took (12)\nUpper: hi\n", "Took (%d)\nUpper: "}};

TEST(Slips, AreInTheWording) {
  for (const Sample& each : true_slips) EXPECT_THAT(slip_ids(each), Not(IsEmpty())) << each.actual;
}

TEST(Slips, AWrongAnswerIsNeverOne) {
  for (const Sample& each : wrong_answers) EXPECT_THAT(slip_ids(each), IsEmpty()) << each.actual;
}

// One more fault in the program: in one of its strings, or in what it prints at the end.
Sample with_another_fault(Sample sample, std::mt19937& random) {
  const auto any = [&](const Strings& choices) { return choices[random() % choices.size()]; };
  const std::string label = sample.strings.substr(0, sample.strings.find_first_of("|%\n:"));
  if (random() % 3 == 0 || label.size() < 4 || !sample.actual.starts_with(label)) {
    sample.actual.replace(sample.actual.size() - 1, 1, any({" \n", "\n\n", ".\n", "!\n"}));
    return sample;
  }
  const std::size_t at = 1 + random() % (label.size() - 1);
  const std::string changed =
      any({lower(label), " " + label, "\n" + label, label + " ", std::string(label).erase(at, 1),
           std::string(label).insert(at, any({" ", ",", "e"}))});
  for (std::string* text : {&sample.actual, &sample.strings}) text->replace(0, label.size(), changed);
  return sample;
}

TEST(Slips, ASecondFaultNeverTurnsAWrongAnswerIntoOne) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    for (const Sample& wrong : wrong_answers) {
      const Sample worse = with_another_fault(wrong, random);
      // Its last mark may have been all that was missing.
      if (worse.actual.starts_with(trim(wrong.expected))) continue;
      EXPECT_THAT(slip_ids(worse), IsEmpty()) << worse.actual;
      const Sample& slip = true_slips[random() % true_slips.size()];
      if (!slip.actual.ends_with('\n')) continue;
      const auto [first, second] = seed % 2 == 0 ? std::pair(slip, worse) : std::pair(worse, slip);
      const Sample both{first.expected + second.expected, first.actual + second.actual,
                        first.strings + "|" + second.strings, wrong.input};
      EXPECT_THAT(slip_ids(both), IsEmpty()) << both.actual;
    }
  }
}

TEST(Slips, NoRunWithOnlySlipsIsStoppedEarly) {
  for (const Sample& each : true_slips) {
    const Case wanted{.expected = parse_notation(each.expected)};
    const Transcript whole = dialogue_from(each.actual);
    for (std::size_t size = 0; size <= whole.output.size(); ++size) {
      Transcript so_far{.output = whole.output.substr(0, size), .typed = whole.typed};
      std::erase_if(so_far.typed, [&](const TypedLine& line) { return line.offset > size; });
      EXPECT_TRUE(can_still_earn(wanted, so_far)) << so_far.output;
    }
  }
}

TEST(Slips, AWordThatAnotherPublicCaseExpectsIsAnAnswer) {
  for (const bool hidden : {false, true}) {
    const Suite suite = suite_from(fmt::format(
        "cases: [{{name: a, stdout: A horse}}, {{name: b, hidden: {}, stdout: A house}}]", hidden));
    const Evidence stub = evidence_from(suite, {"A house", "A house"}, source_with("A house"));
    EXPECT_EQ(assess(stub, suite).grounds.slips.size(), hidden ? 1 : 0);
  }
}

TEST(Slips, AProgramWithNoSourceHasItsLabelsForWording) {
  const Suite suite = suite_from("cases: [{name: a, stdout: 'Upper: HI'}, {name: b, stdout: 'Upper: HO'}]");
  Evidence evidence = evidence_from(suite, {"upper:HI\n", "Upper: ho"});
  evidence.submission.reset();
  EXPECT_THAT(assess(evidence, suite).grounds.cosmetic, ElementsAre(0));
}

TEST(Slips, OneStatementsSlipIsOneHoweverItsAnswersDiffer) {
  const Strings ids = slip_ids("Total: 5\nTotal: 66\n", "Total:5\nTotal:66\n", "Total:");
  EXPECT_EQ(ids.size(), 1);
  EXPECT_EQ(slip_ids("Hi\nTotal: 7\n", "Hi\nTotal:7\n", "Hi|Total:"), ids);
  EXPECT_EQ(slip_ids("Hello, Ada.\nHello, Bo.\n", "Hello, Ada\nHello, Bo\n", "Hello, ").size(), 1);
}

TEST(Slips, TheSameEditElsewhereIsAnother) {
  EXPECT_EQ(slip_ids("Total: 5\nMean: 6\n", "Total:5\nMean:6\n", "Total:|Mean:").size(), 2);
  EXPECT_EQ(slip_ids("Total: 5\n", "total:5\n", "total:").size(), 2);
  EXPECT_EQ(slip_ids("Game is over\n", "GAME IS OVER\n", "GAME IS OVER").size(), 1);
  EXPECT_EQ(slip_ids("yes\n", "'yes'\n", "'yes'").size(), 1);
}

TEST(Slips, AnAnswerOrADrawingHasNone) {
  EXPECT_THAT(slip_ids("Result: HELLO\n", "Result: hello\n", "Result: "), IsEmpty());
  EXPECT_THAT(slip_ids("Total: 5\n", "Total: 6\n", "Total: "), IsEmpty());
  EXPECT_THAT(slip_ids("foo\nbar\n", "foobar\n", "%c"), IsEmpty());
  EXPECT_THAT(slip_ids("Roman: VIII\n", "Roman: VII\n", "Roman: VII VIII"), IsEmpty());
  EXPECT_THAT(slip_ids("Groups: [[1, 2], [3]]\n", "Groups: [[1], [2, 3]]\n", "Groups: "), IsEmpty());
  EXPECT_THAT(slip_ids("Infix: (1 + 2) * 3\n", "Infix: 1 + 2 * 3\n", "Infix: "), IsEmpty());
  EXPECT_THAT(slip_ids("  *\n ***\n", "*\n***\n", "*"), IsEmpty());
}

}  // namespace
}  // namespace grader::test
