#include "report/word_fault.hpp"
#include "suite/writer.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

constexpr auto with_meanings = R"yaml(
meanings:
  low: {says: a message that the guess is too low, any: [too low/small, go ... higher], none: [high]}
  high: {says: a message that it is too high, any: [too high, higher], none: [low]}
  win: {says: praise, any: [correct*, Well done!], none: [low, high]}
  time: {says: the time, pattern: '\d\d:\d\d'}
cases:
  - name: a
    ends: waiting
    transcript: |
      {{anything}}<<5>>
      {{low !60}}<<60>>
      {{win|high}}
  - {name: b, transcript: "It is {{time}}.\n"}
)yaml";

std::string said_of(const std::string& dialogue, bool is_waiting = true, std::size_t index = 0) {
  const Case wanted = suite_from(with_meanings).cases[index];
  Transcript run = dialogue_from(dialogue);
  run.left_waiting = is_waiting;
  return passes(wanted, run) ? "pass" : word(story(wanted, run).faults.front()).message;
}

TEST(Meanings, AReplyMayHaveAnyWordsThatMeanIt) {
  EXPECT_EQ(said_of("Hi!\nGuess: <<5>>\nTOO SMALL\n\nGuess: <<60>>\nWell done\nAgain? "), "pass");
  EXPECT_EQ(said_of("<<5>>\nNot correct, go a bit higher<<60>>\nYou guessed correctly"), "pass");
  EXPECT_EQ(said_of("It is 12:30.\n", false, 1), "pass");
}

TEST(Meanings, TheStudentReadsTheDescription) {
  EXPECT_EQ(said_of("<<5>>\nHmm\n<<60>>\nCorrect"),
            "Your program printed \"Hmm\" where it should print a message that the guess is too low.");
  EXPECT_EQ(said_of("<<5>>\nToo low\n<<60>>\nThat isn't correct"),
            "Your program printed \"That isn't correct\" where it should print praise, or a message that it "
            "is too high.");
  EXPECT_EQ(said_of("<<5>>\nToo low, it is 60\n<<60>>\nCorrect"),
            "Your program should print a message that the guess is too low here, and must not say \"60\".");
  EXPECT_EQ(said_of("It is noon.\n", false, 1),
            "Your program printed \"noon.\" where it should print the time.");
}

TEST(Meanings, EachReplyEndsWhereTheProgramWaits) {
  EXPECT_THAT(said_of("Too low<<5>>\n<<60>>\nCorrect"), HasSubstr("printed nothing where"));
  EXPECT_THAT(said_of("<<5>>\nToo low. Too high.<<60>>\nCorrect"), HasSubstr("must not say \"too high\""));
  EXPECT_THAT(said_of("<<5>>\nToo low<<60>>\nCorrect", false), HasSubstr("should wait for more input"));
}

TEST(Meanings, AreWrittenAsTheyWereReadAndASlipInOneIsRefused) {
  const Suite suite = suite_from(with_meanings);
  EXPECT_TRUE(without_whereabouts(suite_from(suite_yaml(suite, suite.languages))) ==
              without_whereabouts(suite));
  EXPECT_THAT(complaint_of([] { suite_from(replace_all(with_meanings, "{{time}}", "{{tiem}}")); }),
              HasSubstr("did you mean \"time\""));
  EXPECT_THAT(complaint_of([] { suite_from(replace_all(with_meanings, "{{win|high}}", "{{win}} Bye")); }),
              HasSubstr("s.yaml:13: {{win}} stands for all"));
}

}  // namespace
}  // namespace grader::test
