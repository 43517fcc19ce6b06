#include "suite/import/import.hpp"

#include "suite/writer.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

// For each output, whether it passes the first case, once that has been written out and read back.
std::string passes_after_import(const std::string& path, const FileSet& files, const Strings& outputs) {
  const Suite suite = suite_from(suite_yaml({.cases = import_cases(path, files_in_memory(files)).cases}, {}));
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

TEST(Importing, KeepsVplsWaysOfComparing) {
  const auto with = [](const std::string& output, const Strings& outputs) {
    return passes_after_import("a.cases",
                               {{"a.cases", "Case = one\nInput = 1\n2\nOutput = " + output + "\n"}}, outputs);
  };
  EXPECT_EQ(with("\"a b\"", {"a b", "a b\n", "A b"}), "PPf");
  EXPECT_EQ(with("3 1.5", {"x=3, y=1.50001.", "3 -1.5", "1 3 1.5", "33 1.5"}), "Pfff");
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
  const auto steps =
      import_cases(".cs50.yaml",
                   files_in_memory(checks("both: [{run: ./a, stdout: x}, {run: ./a, stdout: y}]")))
          .cases;
  EXPECT_EQ(steps.at(0).points + steps.at(1).points, 1);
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
