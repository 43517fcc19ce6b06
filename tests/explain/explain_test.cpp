#include "explain/explain.hpp"

#include "mark/assess.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

Explanation explained(const Evidence& evidence, const Suite& suite) {
  return explain(evidence, suite, assess(evidence, suite).grounds,
                 [&](const Ask& ask) { return evidence.find(ask); });
}

TEST(Explaining, OneSlipInManyCasesIsOneMistakeAtItsStatement) {
  const Suite suite = suite_from("cases: [{name: a, stdout: 'Total: 5'}, {name: b, stdout: 'Total: 16'}]");
  Evidence evidence = evidence_from(suite, {"Total:5", "Total:16"}, "int main() {\n  show(\"Total:\");\n}");
  evidence.builds[0].can = {.trace = true, .lines = true};
  evidence.probes.push_back({.ask = {Ask::Kind::trace, "a"},
                             .transcript = {.output = "Total:5"},
                             .events = {{Event::Kind::write, 7, 0, {{"main.cpp", 2}}}}});
  const auto mistakes = explained(evidence, suite).mistakes;
  ASSERT_EQ(mistakes.size(), 1);
  EXPECT_THAT(mistakes[0].cases, ElementsAre(0, 1));
  EXPECT_EQ(mistakes[0].pointers.at(0).source.text, "show(\"Total:\");");
}

TEST(Explaining, AnAnswerThatWaitsForTheEndOfInputIsNotedUnlessTheReferenceWaitsToo) {
  const Suite suite = suite_from(R"(cases: [{name: a, transcript: "N? <<4>>\nTwice: 8"}])");
  Evidence evidence = evidence_from(suite, {"N? <<4>>\nTwice: 8"});
  Transcript& run = evidence.runs["a"].transcript;
  evidence.probes.push_back({.ask = {Ask::Kind::run_reference, "a"}, .transcript = run});
  run.end_of_input_at = run.output.size();
  EXPECT_FALSE(explained(evidence, suite).late_answer) << "it only waits for Enter before it exits";
  run.end_of_input_at = 3;
  EXPECT_EQ(explained(evidence, suite).late_answer.value_or(LateAnswer{}).held_back, "Twice: 8");
  evidence.probes[0].transcript = run;
  EXPECT_FALSE(explained(evidence, suite).late_answer);
}

}  // namespace
}  // namespace grader::test
