#include "judge/slips.hpp"

#include "mark/assess.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

// Those of a program that has these words in its strings.
Strings slip_ids(const std::string& expected, const std::string& actual, const std::string& wording) {
  Suite suite = suite_from("slips: {deduct: 1}\ncases: [{name: a, stdout: x}]");
  const Transcript wanted = dialogue_from(expected);
  suite.cases[0].expected.output = wanted.output;
  suite.cases[0].expected.typed = wanted.typed;
  Strings ids;
  const Evidence evidence = evidence_from(suite, {actual}, "int main() { puts(\"" + wording + "\"); }");
  for (const Blame& slip : assess(evidence, suite).grounds.slips) ids.push_back(slip.id);
  return ids;
}

TEST(Slips, OneStatementsSlipIsOneHoweverItsAnswersDiffer) {
  const Strings ids = slip_ids("Total: 5\nTotal: 66\n", "Total:5\nTotal:66\n", "Total:");
  EXPECT_EQ(ids.size(), 1);
  EXPECT_EQ(slip_ids("Hi\nTotal: 7\n", "Hi\nTotal:7\n", "Hi Total:"), ids);
  EXPECT_EQ(slip_ids("Hello, Ada.\nHello, Bo.\n", "Hello, Ada\nHello, Bo\n", "Hello, ").size(), 1);
}

TEST(Slips, TheSameEditElsewhereIsAnother) {
  EXPECT_EQ(slip_ids("Total: 5\nMean: 6\n", "Total:5\nMean:6\n", "Total: Mean:").size(), 2);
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
