#include "suite/import/import.hpp"

#include "suite/import/shell_commands.hpp"
#include "suite/writer.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

Suite imported(const std::string& path, const FileSet& files) {
  const Import import = import_cases(path, files_in_memory(files));
  return suite_from(suite_yaml({.cases = import.cases, .groups = import.groups}, {}));
}

std::string losses_in(const std::string& path, const FileSet& files) {
  return join(import_cases(path, files_in_memory(files)).losses, "\n");
}

// For each output, whether it passes the first case, once that has been written out and read back.
std::string passes_after_import(const std::string& path, const FileSet& files, const Strings& outputs) {
  const Suite suite = imported(path, files);
  std::string verdicts;
  for (const std::string& output : outputs)
    verdicts += passes(suite.cases.at(0), {.output = output}) ? 'P' : 'f';
  return verdicts;
}

TEST(Importing, KeepsGithubClassroomsWaysOfComparing) {
  const auto with = [](const std::string& fields, const Strings& outputs) {
    return passes_after_import(
        "a.json",
        {{"a.json", R"({"tests": [{"name": "t", "run": "./a.out", "input": "1", )" + fields + "}]}"}},
        outputs);
  };
  EXPECT_EQ(with(R"("output": "a b", "comparison": "exact")", {" a b\r\n", "a  b", "xa b"}), "Pff");
  EXPECT_EQ(with(R"("output": "{{a}}", "comparison": "included")", {"x\n{{a}}y", "a"}), "Pf");
  EXPECT_EQ(with(R"("output": "^n=\\d{2}$", "comparison": "regex")", {"n=12\n", "xn=12", "n=123"}), "Pff");
  EXPECT_EQ(with(R"("output": "(^5$)|^[$^]$", "comparison": "regex")", {"5\n", " $\n", "55\n"}), "PPf");
  const FileSet workflow{{"a.yml", R"(jobs:
  a:
    steps:
      - uses: classroom-resources/autograding-io-grader@v1
        with: {test-name: t, command: ./a, expected-output: ok, comparison-method: contains}
      - uses: classroom-resources/autograding-command-grader@v1
        with: {test-name: unit, command: make test}
)"}};
  EXPECT_EQ(passes_after_import("a.yml", workflow, {"is ok.", "OK"}), "Pf");
  EXPECT_THAT(join(import_cases("a.yml", files_in_memory(workflow)).losses, "\n"),
              HasSubstr("Step \"unit\" was left out"));
}

TEST(Importing, TakesArgumentsOnlyFromACommandThatJustStartsAProgram) {
  const auto arguments = [](const char* command) {
    const auto launch = launch_in(command);
    return launch ? join(launch->args, "|") : "none";
  };
  for (const char* command : {"build/sum 2 3", "make && timeout -s KILL 5 ./sum 2 3", "java -cp out Sum 2 3",
                              "gcc *.c && ./a.out 2 3", "/usr/bin/python3 -u sum.py '2' \"3\""})
    EXPECT_EQ(arguments(command), "2|3") << command;
  EXPECT_EQ(arguments(R"(./a '*' "" a\ b "\"")"), "*||a b|\"");
  for (const char* command : {"make test", "./a < in.txt", "./a | sort", "./a $X", "./a *",
                              "python3 -m unittest", "./test.sh", "X=1 ./a", "./a 'open", "./a && ./a x"})
    EXPECT_EQ(arguments(command), "none") << command;
}

TEST(Importing, NamesTestsOfAnotherProgram) {
  EXPECT_THAT(
      losses_in(
          "a.json",
          {{"a.json",
            R"({"tests": [{"run": "cd a && ./main", "output": "1"}, {"run": "cd b && ./main", "output": "2"}]})"}}),
      HasSubstr("starts \"b/main\", and the first starts \"a/main\""));
}

TEST(Importing, NamesUnknownKeys) {
  EXPECT_THAT(losses_in("a.json", {{"a.json", R"({"tests": [{"run": "./a", "output": "1", "extra": 1}]})"}}),
              HasSubstr("\"extra\" is unknown"));
  EXPECT_THAT(losses_in("a.yml", {{"a.yml", "check50: {checks: {a: [{run: ./a, extra: 1}]}}"}}),
              HasSubstr("\"extra\" is unknown"));
  EXPECT_THAT(losses_in("a.cases", {{"a.cases", "case=a\nextra=1\noutput=1\n"}}),
              HasSubstr("a.cases:2: \"extra=1\""));
  EXPECT_THAT(losses_in("p", {{"p/1.in", ""}, {"p/1.ans", ""}, {"p/problem.yaml", "extra: 1"}}),
              HasSubstr("\"extra\" is unknown"));
}

TEST(Importing, ReadsAVplFileAsItsOwnEvaluatorDoes) {
  const auto cases = [](const std::string& text) { return imported("a.cases", {{"a.cases", text}}).cases; };
  const auto usual =
      cases("input end=.\ninput= a\n.\ninput=b\n.\noutput=1\ncase=next\ninput=c\n.\noutput=2\n");
  EXPECT_THAT(usual.at(0).input, ElementsAre(" a", "b"));
  EXPECT_THAT(usual.at(1).input, ElementsAre("c"));
  const auto newer = cases(
      "Time limit = 3\nCase = a\nInput = x\nOutput = 1\nVariation = one\nCase = b\nOutput = 2\nVariation = "
      "two\n");
  ASSERT_EQ(newer.size(), 1);
  EXPECT_THAT(newer[0].input, ElementsAre("x"));
  EXPECT_EQ(newer[0].conditions.limits.time, 3000);
  EXPECT_TRUE(passes(newer[0], {.output = "1\n"}));
}

TEST(Importing, KeepsVplsReductionsOrSaysThatMarksDiffer) {
  const auto with = [](const std::string& reduction) {
    return FileSet{
        {"a.cases", replace_all("case=a\ngrade reduction=@\noutput=1\ncase=b\ngrade reduction=@\noutput=2\n",
                                "@", reduction)}};
  };
  const Suite strict = imported("a.cases", with("100%"));
  EXPECT_EQ(marks_of(evidence_from(strict, {"1", "3"}), strict).score, 0);
  EXPECT_EQ(marks_of(evidence_from(strict, {"1", "2"}), strict).score, 10);
  EXPECT_THAT(losses_in("a.cases", with("50%")), Not(HasSubstr("add up")));
  EXPECT_THAT(losses_in("a.cases", with("1")), HasSubstr("add up to 2"));
}

TEST(Importing, ScoresKattisGroupsInEitherFormat) {
  const auto score = [](FileSet package, const Strings& outputs) {
    for (const std::string name :
         {"sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2", "invalid_input/1"})
      package.merge(FileSet{{"p/data/" + name + ".in", ""}, {"p/data/" + name + ".ans", "y"}});
    const Suite suite = imported("p", package);
    return marks_of(evidence_from(suite, outputs), suite).score;
  };
  const FileSet newer{{"p/problem.yaml", "{problem_format_version: 2025-09, type: scoring}"},
                      {"p/data/secret/a/test_group.yaml", "{max_score: 20, score_aggregation: sum}"},
                      {"p/data/secret/b/test_group.yaml", "{max_score: 80, require_pass: sample}"}};
  EXPECT_EQ(score(newer, {"y", "y", "n", "y", "y"}), 90);
  EXPECT_EQ(score(newer, {"y", "y", "y", "y", "n"}), 20);
  EXPECT_EQ(score(newer, {"n", "y", "y", "y", "y"}), 20);
  const FileSet legacy{{"p/problem.yaml", "type: scoring"},
                       {"p/data/testdata.yaml", "{on_reject: continue, grader_flags: ignore_sample}"},
                       {"p/data/secret/a/testdata.yaml", "accept_score: 10"},
                       {"p/data/secret/b/testdata.yaml", "{accept_score: 80, grader_flags: min}"}};
  EXPECT_EQ(score(legacy, {"y", "y", "n", "y", "y"}), 90);
  EXPECT_EQ(score(legacy, {"y", "y", "y", "n", "y"}), 20);
}

TEST(Importing, KeepsVplsWaysOfComparing) {
  const auto with = [](const std::string& output, const Strings& outputs) {
    return passes_after_import("a.cases",
                               {{"a.cases", "Case = one\nInput = 1\n2\nOutput = " + output + "\n"}}, outputs);
  };
  EXPECT_EQ(with("\"a b\"", {"a b", "a b\n", "A b"}), "PPf");
  EXPECT_EQ(with("3 1.5", {"x=3, y=1.50001.", "3 -1.5", "1 3 1.5", "33 1.5"}), "Pfff");
  EXPECT_EQ(with("", {"none\n", "0\n"}), "Pf");
  EXPECT_EQ(with("* 3", {"1 2 3!", "13"}), "Pf");
  EXPECT_EQ(with("Hello, world", {"Say: HELLO world!\n", "hello world again", "ohello world"}), "Pff");
  EXPECT_EQ(with("/b+c/i\noutput = \"z\"", {"aBBcd", "z", "y"}), "PPf");
}

TEST(Importing, KeepsCheck50sWayOfComparing) {
  const auto checks = [](const std::string& yaml) {
    return FileSet{{".cs50.yaml", "check50: {checks: {" + yaml + "}}"}};
  };
  EXPECT_EQ(passes_after_import(".cs50.yaml",
                                checks("greets: [{run: ./hello, stdin: Ada, stdout: 'hello, Ada', exit: 0}]"),
                                {"Name: hello, Ada\n", "Hello, Ada"}),
            "Pf");
  const Suite both = imported(".cs50.yaml", checks("both: [{run: ./a, stdout: x}, {run: ./a, stdout: y}]"));
  EXPECT_EQ(marks_of(evidence_from(both, {"x", "y"}), both).score, 1);
  EXPECT_EQ(marks_of(evidence_from(both, {"x", "x"}), both).score, 0);
}

TEST(Importing, TakesCheck50sRequiredFilesAsTheSubmission) {
  const Import import = import_cases(".cs50.yml", files_in_memory({{".cs50.yml", R"(check50:
  files: &all
    - !exclude "*"
    - !include "*.h"
    - !require wave.c
    - !require old.c
    - !exclude old.*
  checks: {waves: [{run: ./wave, stdout: ahoy}]}
submit50:
  files: *all
)"}}));
  EXPECT_THAT(import.submission, ElementsAre("wave.c"));
  EXPECT_THAT(join(import.losses, " "), HasSubstr("only the names under `!require`"));
}

TEST(Importing, PairsFilesByNameAndKeepsTheirInputExact) {
  const Import import = import_cases("t", files_in_memory({{"t/ex10.IN", "1 2"},
                                                           {"t/ex10.OUT", "3\r\n"},
                                                           {"t/input2.txt", "4\n"},
                                                           {"t/output2.txt", "4"},
                                                           {"t/lone.in", ""}}));
  ASSERT_EQ(import.cases.size(), 2);
  EXPECT_EQ(import.cases[0].exact_input, "4\n");
  EXPECT_EQ(import.cases[1].exact_input, "1 2");
  EXPECT_EQ(import.cases[1].expected.output, "3\n");
  EXPECT_THAT(import.losses, ElementsAre("lone.in was left out: it has no .out file."));
}

TEST(Importing, KeepsKattissWayOfComparing) {
  FileSet problem{{"p/data/sample/1.in", "1\n"}, {"p/data/sample/1.ans", "Yes 1.0\n"}};
  EXPECT_EQ(passes_after_import("p", problem, {"YES\n1.0", "Yes 1.00", "Yes1.0"}), "Pff");
  problem["p/problem.yaml"] = "validator_flags: case_sensitive float_tolerance 0.01\n";
  EXPECT_EQ(passes_after_import("p", problem, {"Yes 1.005", "YES 1.0"}), "Pf");
}

}  // namespace
}  // namespace grader::test
