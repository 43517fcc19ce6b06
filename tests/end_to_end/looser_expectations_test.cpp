#include "support/workspace.hpp"

namespace grader::test {
namespace {

class LooserExpectations : public Workspace {
 protected:
  [[nodiscard]] Json result_of(const std::string& python) const {
    write("a.py", python + "\n");
    return check("suite.yaml a.py");
  }
  // "pass", or else why not.
  [[nodiscard]] std::string outcome(const std::string& python) const {
    const Json first = result_of(python)["cases"][0];
    return first["verdict"] == "pass" ? "pass" : first["message"].get<std::string>();
  }
  void add_setting(const std::string& line) const { write("suite.yaml", line + "\n" + read("suite.yaml")); }
};

TEST_F(LooserExpectations, ContainsWantsEachTextInOrder) {
  one_case(R"(contains: ["Sum: 7", "Product: 12"])");
  EXPECT_EQ(outcome("print('Hi. Sum: 7 and\\nProduct: 12!')"), "pass");
  EXPECT_EQ(outcome("print('Sum: 8\\nProduct: 12')"),
            R"(Your program never prints "Sum: 7"; the nearest is "Sum: 8".)");
  EXPECT_EQ(outcome("print('Sum: 7')"), R"(Your program never prints "Product: 12".)");
  EXPECT_EQ(outcome("print('Product: 12\\nSum: 7')"),
            R"(Your program prints "Product: 12", but not after "Sum: 7", where it is due.)");
  EXPECT_EQ(outcome("import time\nprint('x' * 200000, flush=True)\nprint('Sum: 7 Product: 12')"), "pass");
  one_case(R"(contains: [b, a, a], ignore: [line-order])");
  EXPECT_EQ(outcome("print('a a b')"), "pass");
  EXPECT_EQ(outcome("print('a b')"), R"(Your program prints "a" too few times.)");
}

TEST_F(LooserExpectations, ContainsForgivesWhatTheCaseForgives) {
  one_case(R"(contains: ["area is", "3.14"], tolerance: 0.01, ignore: [letter-case, space-amount])");
  EXPECT_EQ(outcome("print('The AREA   is 3.1416 m2')"), "pass");
  EXPECT_EQ(outcome("print('area is 13.139')"), R"(Your program never prints "3.14".)");
}

TEST_F(LooserExpectations, ASlipEarnsItsCreditAndAWrongAnswerNone) {
  for (const std::string keys :
       {R"(contains: ["Total is 5!"])", R"(stdout: "Total is 5!\nBye now\n", ignore: [prompts])",
        R"(stdout: "N? Bye now\nTotal is 5!\n", ignore: [line-order])"}) {
    one_case("input: [5], " + keys);
    add_setting("cosmetic-credit: 0.5");
    EXPECT_EQ(result_of("n = input('N? ')\nprint(f'total is {n}!')\nprint('Bye now')")["score"], 0.5) << keys;
    EXPECT_EQ(result_of("n = input('N? ')\nprint(f'Total is {n}0!')\nprint('Bye now')")["score"], 0) << keys;
  }
}

TEST_F(LooserExpectations, PromptsAreNotComparedButAnswersAre) {
  write("model.py", "a = int(input('A? '))\nb = int(input('B? '))\nprint('Sum', a + b)\n");
  for (const std::string keys :
       {R"(transcript: "A? <<3>>\nB? <<4>>\nSum 7\n")", R"(input: [3, 4], stdout: "Sum 7\n")",
        R"(input: [3, 4], stdout: "A? B? Sum 7\n")", "input: [3, 4]", R"(stdin: "3\n4\n")"}) {
    one_case("ignore: [prompts], " + keys);
    add_setting("reference: model.py");
    EXPECT_EQ(outcome("print('Sum', int(input('First of 2: ')) + int(input()))"), "pass") << keys;
    const Json wrong =
        result_of("a = int(input('First of 2: '))\nb = int(input('Next: '))\nprint('Sum', a * b)");
    EXPECT_THAT(wrong["cases"][0]["message"].get<std::string>(), HasSubstr("12")) << keys;
    EXPECT_EQ(wrong["mistakes"][0]["source"]["line"], 3) << keys;
  }
}

TEST_F(LooserExpectations, ThePromptAtTheEndOfInputAndASlowProgramsPromptAreIgnoredToo) {
  const std::string adder = "t = 0\ntry:\n  while True: t += int(input('{}'))\nexcept EOFError: print(t)\n";
  write("model.py", replace_all(adder, "{}", "> "));
  one_case("input: [1, 2], ignore: [prompts]");
  add_setting("reference: model.py");
  EXPECT_EQ(outcome(replace_all(adder, "{}", "Number: ")), "pass");
  one_case(R"(transcript: "N? <<4>>\n8\n", ignore: [prompts])");
  EXPECT_EQ(outcome("print(2 * int(input('Give a number: ')))\ninput('Press Enter')"), "pass");
  EXPECT_EQ(outcome("print(2 * int(input('word ' * 30000)))"), "pass");
}

TEST_F(LooserExpectations, LinesMayComeInAnyOrderButEachAsOften) {
  one_case(R"(transcript: "N? <<2>>\napple 1\npear 2\npear 2\n", ignore: [line-order])");
  const auto printing = [&](const std::string& lines) {
    return outcome("input('N? ')\nprint('" + lines + "')");
  };
  EXPECT_EQ(printing(R"(pear 2\napple 1\npear 2)"), "pass");
  EXPECT_EQ(printing(R"(pear 2\npear 2)"),
            R"(Your program is missing the line "apple 1", which may come in any place.)");
  EXPECT_EQ(printing(R"(pear 2\napple 1)"),
            R"(Your program prints the line "pear 2" once; it should be there twice.)");
  EXPECT_EQ(printing(R"(pear 2\nfig\napple 1\npear 2)"), R"(Your program prints an extra line, "fig".)");
  EXPECT_THAT(printing(R"(pear 2\napple 3\npear 2)"), HasSubstr("apple"));
}

TEST_F(LooserExpectations, ALineThatMatchesSeveralGivesWay) {
  one_case(
      R"(transcript: "{{\\w+}}\n{{a.}}\n1.0\n1.1\n", tolerance: 0.1, ignore: [line-order, blank-lines])");
  EXPECT_EQ(outcome(R"(print('ab\n\n1.2\nzz\n1.1'))"), "pass");
  EXPECT_NE(outcome(R"(print('ab\n1.2\nzz\n1.2'))"), "pass");
  one_case(R"(input: [1], stdout: "a\nb", ignore: [line-order, prompts], expect-files: {f: "x\ny\n"})");
  EXPECT_EQ(outcome(R"(input('? '); print('b\na', end=''); open('f', 'w').write('y\nx\n'))"), "pass");
}

TEST_F(LooserExpectations, OnlyTheEndingAndTheFilesCountIfOutputIsIgnored) {
  one_case(R"(ignore: [output], exit: nonzero, expect-files: {log: "no\n"})");
  const std::string logs = "print('anything'); print('no', file=open('log', 'w'))\n";
  EXPECT_EQ(outcome(logs + "exit(3)"), "pass");
  EXPECT_EQ(result_of(logs)["cases"][0]["verdict"], "wrong-exit");
  EXPECT_EQ(result_of(logs + "1 / 0")["cases"][0]["verdict"], "crash");
  EXPECT_EQ(outcome("exit(3)"), R"(Your program did not write the file "log".)");
}

TEST_F(LooserExpectations, WhatCouldNeverFailOrBeReadIsRefusedAtItsLine) {
  write("a.py", "");
  for (const std::string keys :
       {"contains: []", "contains: [a, '']", "contains: a, ignore: [output]", "contains: a, stdout: a",
        "stdout: {from: none.txt}", "stdout: a, exit: failure", "stdout: a, keep-files: [../a]"}) {
    one_case(keys);
    const Finished ran = shell("grader check suite.yaml a.py");
    EXPECT_EQ(ran.status, 2) << keys;
    EXPECT_THAT(ran.errors, HasSubstr("suite.yaml:2: ")) << keys;
  }
}

TEST_F(LooserExpectations, PacksUpdateAndAuditKeepThem) {
  write("model.py", "n = int(input('N? '))\nprint('double', 2 * n)\nprint('square', n * n)\nexit(3)\n");
  write("out.txt", "square 9\ndouble 5\n");
  write("suite.yaml", R"(reference: model.py
exit: nonzero
cases:
  - {name: file, input: [3], stdout: {from: out.txt}, ignore: [prompts, line-order]}
  - {name: texts, input: [5], contains: ["10", "25"]}
  - {name: recorded, input: [7], ignore: [prompts, line-order]}
  - {name: ending, input: [1], ignore: [output]}
)");
  const std::string suite = read("suite.yaml");
  must("grader update suite.yaml; grader update suite.yaml --check");
  EXPECT_EQ(read("out.txt"), "double 6\nsquare 9\n");
  EXPECT_EQ(read("suite.yaml"), suite);
  EXPECT_THAT(shell("grader audit suite.yaml").out, HasSubstr("The suite catches"));
  must("grader export student suite.yaml --out pack.zip; unzip -q pack.zip -d pack");
  write("a.py", "n = int(input('Number: '))\nprint('square', n * n)\nprint('double', 2 * n)\nexit(1)\n");
  for (const std::string each : {"suite.yaml", "pack/suite"}) {
    Strings verdicts;
    const Json result = check(each + " a.py");
    for (const Json& one : result["cases"]) verdicts.push_back(one["verdict"]);
    EXPECT_THAT(verdicts, ElementsAre("pass", "wrong-output", "pass", "pass")) << each;
  }
}

}  // namespace
}  // namespace grader::test
