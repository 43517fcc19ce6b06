#include "report/student_result.hpp"

#include <random>
#include <set>

#include "report/formats/format.hpp"
#include "report/json.hpp"
#include "report/pages.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

std::string written_as(const std::string& name, const Result& result) {
  return std::ranges::find(formats(), name, &Format::name)->write(result, {.style = {.verbose = true}});
}

// A suite and a program's runs. One seed chooses all that is public, and the other all that is hidden.
struct Drawn {
  Drawn(unsigned public_seed, unsigned hidden_seed) {
    std::array<std::mt19937, 2> sources{std::mt19937(public_seed), std::mt19937(hidden_seed)};
    const Strings settings{"", "slips: {deduct: 0.5}\n", "cosmetic-credit: 0.5\n"};
    const Strings conditions{"", "needs: [a], ", "all-or-nothing: true, "};
    std::string yaml = settings[sources[0]() % 3] + "rules: {no-leaks: {deduct: 1}}\ngroups:\n";
    Strings dialogues;
    std::map<std::string, MemoryCheck> checks;
    for (const std::string group : {"a", "b"}) {
      yaml +=
          fmt::format("  - {{name: {}, {}cases: [", group, group == "b" ? conditions[sources[0]() % 3] : "");
      for (int i = 0; i < 3; ++i) {
        const bool is_hidden = sources[0]() % 2 == 0 || (group == "b" && i == 2);
        std::mt19937& random = sources.at(is_hidden ? 1 : 0);
        const auto n = random() % 50;
        const Strings replies{"Twice: ", "Twice: ", "Twice:", "twice: ", "Twice: 1", "Oops "};
        yaml += fmt::format(
            R"({{name: {0}{1}, hidden: {2}, hint: h{3}, transcript: "N? <<{3}>>\nTwice: {4}\n"}}, )", group,
            i, is_hidden, n, 2 * n);
        dialogues.push_back(fmt::format("N? <<{}>>\n{}{}\n", n, replies[random() % replies.size()], 2 * n));
        MemoryCheck& check = checks[group + std::to_string(i)];
        if (random() % 6 == 0)
          check.misuse = {Misuse::Kind::leak, "", Place{"main.cpp", static_cast<int>(1 + n % 3)}};
      }
      yaml += "]}\n";
    }
    suite = suite_from(yaml);
    evidence = evidence_from(suite, dialogues, "int main() {\n\n}\n");
    evidence.memory_checks = checks;
  }

  Suite suite;
  Evidence evidence;
};

std::string seen_at_once(const Json& gradescope) {
  std::string seen = gradescope["output"];
  for (const Json& each : gradescope["tests"]) seen += each["visibility"] == "visible" ? each.dump() : "";
  return seen;
}

TEST(StudentResult, WhatGradescopeShowsAtOnceIsTheSameForAnyHiddenCases) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::set<std::string> seen;
    for (unsigned hidden = 0; hidden < 4; ++hidden) {
      const Drawn drawn(seed, 100 * seed + hidden);
      const Json report =
          Json::parse(written_as("gradescope", result_for_student(drawn.evidence, drawn.suite)));
      seen.insert(seen_at_once(report));
      double sum = 0;
      for (const Json& each : report["tests"]) sum += each["score"].get<double>();
      ASSERT_NEAR(report["score"].get<double>(), marks_of(drawn.evidence, drawn.suite).score, 1e-5) << seed;
      ASSERT_NEAR(sum, report["score"].get<double>(), 1e-5) << seed;
    }
    ASSERT_EQ(seen.size(), 1) << *seen.begin() << "\n" << *seen.rbegin();
  }
}

TEST(StudentResult, HiddenCasesWithTheSameVerdictsAndPointsGiveTheSameReports) {
  std::size_t compared = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::map<std::string, std::string> by_marks;
    for (unsigned hidden = 0; hidden < 12; ++hidden) {
      const Drawn drawn(seed, 100 * seed + hidden);
      const Result result = result_for_student(drawn.evidence, drawn.suite);
      std::string marks;
      for (std::size_t i = 0; i < result.cases.size(); ++i)
        marks += fmt::format("{} {} {}, ", name_of(result.cases[i].verdict), result.marks.cases[i].score,
                             static_cast<int>(result.marks.cases[i].basis));
      for (const Reason& each : result.breakdown) marks += fmt::format("{} {}, ", each.item, each.points);
      std::string reports = findings_html(result, Audience::student);
      for (const Format& format : formats()) reports += written_as(format.name, result);
      const auto [known, is_new] = by_marks.emplace(marks, reports);
      ASSERT_EQ(known->second, reports) << seed;
      compared += is_new ? 0 : 1;
    }
  }
  EXPECT_GT(compared, 20);
}

TEST(StudentResult, ARuleThatOnlyAHiddenCaseBreaksCostsItsPointsAndHasNoLine) {
  const Suite suite = suite_from(
      "rules: {no-leaks: {deduct: 1}}\ncases: [{name: a, stdout: x}, {name: h, hidden: true, stdout: x}]");
  Evidence evidence = evidence_from(suite, {"x", "x"});
  evidence.memory_checks = {{"a", {}},
                            {"h", {.misuse = Misuse{Misuse::Kind::leak, "", Place{"main.cpp", 1}}}}};
  EXPECT_EQ(text_report(result_for_student(evidence, suite), {}),
            R"(main.cpp: all 2 cases pass, but 1 rule is broken. Score: 1/2.
      2  The cases (worth 2): 2 of 2 pass.
     -1  The rule no-leaks, in a case that is not shown.

Rule no-leaks (-1): It is broken in a case that is not shown.
)");
  EXPECT_EQ(result_of(evidence, suite).rules.at(0).line, 1);
}

class MixedRun : public testing::Test {
 protected:
  // What a student reads, where the mixed build and their own files gave these.
  static std::string told(const std::string& keys, const Transcript& mixed,
                          const std::optional<Transcript>& own) {
    Suite suite = suite_from("groups: [{name: g, cases: [{name: a, " + keys + "}]}]");
    suite.groups.at(0).student_files = {"main.cpp"};
    Evidence evidence = evidence_from(suite, {""});
    evidence.runs["a"].transcript = mixed;
    if (own)
      evidence.alone = {
          {.builds = evidence.builds, .runs = {{"a", {.transcript = *own}}}, .build_of = {{"a", 0}}}};
    const Result result = result_for_student(evidence, suite);
    return written_as("text", result) + written_as("json", result);
  }
};

TEST_F(MixedRun, IsShownAsFarAsTheStudentsOwnFilesAgree) {
  const std::string keys = R"(stdout: "One\nTwo\nThree\n")";
  const Transcript mixed = dialogue_from("One\nTow\nCANARY\n");
  EXPECT_THAT(told(keys, mixed, mixed), HasSubstr("CANARY"));
  EXPECT_THAT(told(keys, mixed, dialogue_from("One\nTow\nThree\n")),
              testing::AllOf(HasSubstr("actual    Tow↵"), Not(HasSubstr("CANARY"))));
  EXPECT_THAT(told(keys, mixed, dialogue_from("One\nTo\n")),
              testing::AllOf(HasSubstr("actual    T(not shown)"), Not(testing::ContainsRegex("Tow|CANARY"))));
}

TEST_F(MixedRun, APatternDoesNotLetItsMatchThrough) {
  EXPECT_THAT(told(R"(transcript: "{{.*}}\nEnd\n")", dialogue_from("CANARY\nFin\n"), {}),
              testing::AllOf(HasSubstr(R"(where it should print "End\n")"), Not(HasSubstr("CANARY"))));
}

TEST_F(MixedRun, AnEndingKeepsOnlyAUsualExceptionAndALineThatIsThere) {
  const auto after = [](const std::string& type) {
    return told("stdout: x",
                {.errors = "CANARY",
                 .ending = Exited{77},
                 .uncaught = Uncaught{type, "CANARY", Place{"main.cpp", 4242}}},
                {});
  };
  const auto tells = testing::ContainsRegex("CANARY|77|4242");
  EXPECT_THAT(after("CANARY.KeyError"), testing::AllOf(HasSubstr(R"(exception: "KeyError")"), Not(tells)));
  EXPECT_THAT(after("CANARY"), testing::AllOf(HasSubstr("crashed with an uncaught exception. "), Not(tells)));
}

}  // namespace
}  // namespace grader::test
