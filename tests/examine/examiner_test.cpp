#include "examine/examiner.hpp"

#include "mark/marks.hpp"
#include "support/fake_launcher.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

Evidence examined(const Suite& suite, const FakeLauncher::Behaviour& program, const Evidence& earlier = {},
                  const std::string& sandbox = "fake") {
  Examiner examiner(suite, std::make_unique<FakeLauncher>(program, sandbox), {.cache_builds = false});
  return examiner.examine(*examiner.subject({"a.py", submission_from({{"a.py", "pass"}})}),
                          {.earlier = &earlier});
}

// After "about" it loops until Enter is pressed. After "total" it reads to the end, and an empty line
// cancels.
Transcript adding_run(const RunRequest& request) {
  const bool enter = request.input.size() > 1;
  Transcript run = dialogue_from(request.input[0] == "about" ? "<<about>>\nAdder" : "<<total>>\n9");
  if (request.input[0] == "total" && enter) run.output.clear();
  if (enter) run.typed.push_back({run.output.size(), ""});
  if (!enter) run.end_of_input_at = run.output.size();
  if (request.input[0] == "about" && !enter) run.ending = Stopped::cpu_time;
  return run;
}

TEST(Examining, ACaseIsRunTheSameAloneAsAfterOneThatNeededEnter) {
  const std::string total = R"({name: total, transcript: "<<total>>\n9"})";
  const Suite both = suite_from(R"(cases: [{name: about, transcript: "<<about>>\nAdder"}, )" + total + "]");
  const Evidence together = examined(both, adding_run);
  EXPECT_EQ(marks_of(together, both).score, 2);
  EXPECT_TRUE(together.runs.at("total") ==
              examined(suite_from("cases: [" + total + "]"), adding_run).runs.at("total"));
}

TEST(Examining, ARunIsMadeAgainOnlyIfWhatItDependsOnHasChanged) {
  int runs = 0;
  const auto program = [&](const RunRequest& request) {
    return runs += request.trace ? 0 : 1, Transcript{.output = "x"};
  };
  const auto runs_for = [&, earlier = examined(suite_from("cases: [{name: a, stdout: x}]"), program)](
                            const std::string& keys, const std::string& sandbox = "fake") {
    runs = 0;
    examined(suite_from("cases: [{" + keys + "}]"), program, earlier, sandbox);
    return runs;
  };
  EXPECT_EQ(runs_for("name: b, stdout: y, points: 3, ignore: spacing"), 0);
  EXPECT_EQ(runs_for("name: a, stdout: x", "with --allow"), 1);
  for (const std::string change : {"input: [1]", "args: [1]", "rand: msvc", "clock: 1", "limits: {time: 1s}",
                                   "exit: 1", "files: {a: b}", "expect-files: {a: b}"})
    EXPECT_EQ(runs_for("name: a, stdout: x, " + change), 1) << change;
}

TEST(Examining, ARunThatWasStoppedEarlyIsMadeAgainForOtherExpectations) {
  const auto program = [](const RunRequest& request) {
    const Transcript start{.output = "one two three "};
    return request.is_hopeless(start) ? Transcript{.output = start.output, .ending = Stopped::diverged}
                                      : Transcript{.output = start.output + "four"};
  };
  const Evidence stopped = examined(suite_from("cases: [{name: a, stdout: other words}]"), program);
  const Suite mended = suite_from("cases: [{name: a, stdout: one two three four}]");
  EXPECT_EQ(marks_of(stopped, mended).score, 0);
  EXPECT_EQ(marks_of(examined(mended, program, stopped), mended).score, 1);
}

TEST(Examining, AHangStandsForOtherCasesOnlyOnceItHasRepeated) {
  const Suite suite = suite_from(
      "cases: [{name: a, input: [1], stdout: x}, {name: b, input: [2], stdout: x}, {name: c, input: [3], "
      "stdout: x}]");
  for (const int hangs : {1, 3}) {
    int runs = 0;
    const auto program = [&](const RunRequest& request) {
      return !request.trace && ++runs <= hangs ? Transcript{.ending = Stopped::cpu_time}
                                               : Transcript{.output = "x"};
    };
    EXPECT_EQ(marks_of(examined(suite, program), suite).score, hangs == 1 ? 2 : 0);
    EXPECT_EQ(runs, hangs == 1 ? 3 : 2);
  }
}

TEST(Examining, WhatTheMachineLacksIsNeverEvidence) {
  const auto full_disk = [](const RunRequest&) -> Transcript { fail("no space"); };
  EXPECT_EQ(complaint_of([&] { examined(suite_from("cases: [{name: a, stdout: x}]"), full_disk); }),
            "no space");
}

}  // namespace
}  // namespace grader::test
