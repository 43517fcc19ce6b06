// What a report says must be so: a sure suspect, a fix, and the count of things to fix.

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Believable : public Workspace {
 protected:
  [[nodiscard]] Json mistakes(const std::string& file) const {
    return check("suite.yaml --show-hidden " + file)["mistakes"];
  }
  void in_c(const std::string& body) const {
    write("main.c", "#include <stdio.h>\nint main(void) {\n" + body + "\n  return 0;\n}\n");
  }
};

TEST_F(Believable, AFixDoesNotRestOnUnsetMemory) {
  write("suite.yaml", R"(cases:
  - {name: some, input: [31], stdout: "1\n3\n"}
  - {name: below, input: [-4], stdout: "-4\n"}
  - {name: zero, input: [0], stdout: "0\n"})");
  in_c(R"(int n, last; scanf("%d", &n);
while (n > 0) { last = n % 10; n = n / 10; printf("%d\n", last); }
if (n < 0) printf("%d\n", n);)");
  EXPECT_THAT(mistakes("main.c")[0]["fix"].dump(), Not(HasSubstr("last <")));
}

TEST_F(Believable, AFixMustAgreeWithTheReferenceOnFreshInputs) {
  const std::string cases = R"(cases:
  - {name: a, input: [0], stdout: "0\n"}
  - {name: b, input: [9], stdout: "81\n"})";
  write("model.py", "print(int(input()) ** 2)\n");
  write("main.py", "n = int(input())\nprint(n * 8)\n");
  write("suite.yaml", cases);
  ASSERT_NE(mistakes("main.py")[0]["fix"], nullptr);
  write("suite.yaml", "reference: model.py\n" + cases);
  EXPECT_EQ(mistakes("main.py")[0]["fix"]["after"], "print(n * n)");
  write("model.py", "n = int(input())\nprint(n ** 3 // 9)\n");
  const Json mistake = mistakes("main.py")[0];
  EXPECT_EQ(mistake["fix"], nullptr);
  EXPECT_EQ(mistake["suspects"][0]["weak"], true);
}

TEST_F(Believable, APartialGainIsOneGuessAtCodeThatRan) {
  write("suite.yaml", R"(cases:
  - {name: a, input: [3], stdout: "6 907\n"}
  - {name: b, input: [4], stdout: "10 311\n"})");
  write("main.c", R"(#include <stdio.h>
int unused(int n) { if (n = 1) return 2; return 3; }
int main(void) {
  int n, sum = 0; scanf("%d", &n);
  for (int i = 1; i < n; i++) sum += i;
  printf("%d %d\n", sum, n);
})");
  std::vector<Json> suspects;
  for (const Json& mistake : mistakes("main.c")) append(suspects, mistake["suspects"]);
  ASSERT_EQ(suspects.size(), 1);
  EXPECT_EQ(suspects[0]["weak"], true);
  EXPECT_EQ(suspects[0]["line"], 5);
}

TEST_F(Believable, EachOfTwoWrongFunctionsIsProvenByItself) {
  write("suite.yaml", R"y(cases:
  - {name: a, call: "twice(20)", returns: 40}
  - {name: b, call: "twice(3)", returns: 6}
  - {name: c, call: "larger(2, 9)", returns: 9}
  - {name: d, call: "larger(7, 3)", returns: 7})y");
  write("main.py", "def twice(n):\n    return n * 3\ndef larger(a, b):\n    return min(a, b)\n");
  const Json found = mistakes("main.py");
  ASSERT_EQ(found.size(), 2);
  for (std::size_t i = 0; i < 2; ++i) {
    EXPECT_EQ(found[i]["suspects"][0]["line"], 2 + 2 * i);
    EXPECT_EQ(found[i]["suspects"][0]["weak"], false);
    EXPECT_EQ(found[i]["fix"], nullptr);
  }
}

TEST_F(Believable, ASlipDoesNotHideTheProofOfAnotherMistake) {
  write("suite.yaml", R"(cases:
  - {name: a, input: [3], stdout: "Sum: 6\n"}
  - {name: b, input: [5], stdout: "Sum: 15\n"})");
  in_c(
      "int n, sum = 0; scanf(\"%d\", &n);\nfor (int i = 1; i < n; i++) sum += i;\nprintf(\"sum: %d\\n\", "
      "sum);");
  const Json found = mistakes("main.c");
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[1]["suspects"][0]["line"], 4);
  EXPECT_EQ(found[1]["suspects"][0]["weak"], false);
}

TEST_F(Believable, FunctionsUnderOneDriverAreSeparateThingsToFix) {
  write("driver.c", R"(#include <stdio.h>
int twice(int), square(int);
int main(int argc, char **argv) { printf("%d\n", argv[1][0] == 't' ? twice(argc * 10) : square(9)); })");
  write("suite.yaml", R"(submission: sums.c
provided: [driver.c]
cases:
  - {name: twice, args: [t], stdout: "40\n"}
  - {name: square, args: [s], stdout: "81\n"}
  - {name: again, args: [t, t], stdout: "60\n"})");
  write("own/sums.c", "int twice(int n) { return n + 2; }\nint square(int n) { return n * 2; }\n");
  const Json found = mistakes("own/sums.c");
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0]["cases"], (Json{"twice", "again"}));
  EXPECT_NE(found[0]["id"], found[1]["id"]);
}

TEST_F(Believable, AStubIsOneThingToFix) {
  write("suite.yaml", R"y(cases:
  - {name: a, input: [1], stdout: "()\n"}
  - {name: b, input: [2], stdout: "(())\n()()\n"}
  - {name: c, input: [0], stdout: "none\n"})y");
  for (const char* body : {"printf(\"x\");", ""}) {
    in_c(body);
    EXPECT_EQ(mistakes("main.c").size(), 1) << body;
  }
  write("suite.yaml",
        "cases: [{name: a, call: 'half(4)', returns: 2}, {name: b, call: 'half(-1)', raises: ValueError}]");
  write("main.py", "def half(n):\n    '''Half of n.'''\n    pass\n");
  const Json found = mistakes("main.py");
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["suspects"][0]["line"], 3);
  EXPECT_EQ(found[0]["suspects"][0]["reason"],
            "This is all that the function does so far, whatever it is given.");
}

TEST_F(Believable, InputWithNoFinalNewlineIsNoReadTooMany) {
  one_case(R"(stdin: "21", stdout: "42\n")");
  in_c(R"(int n; scanf("%d", &n); printf("%d\n", n * 2);)");
  EXPECT_THAT(check("suite.yaml main.c")["notes"], IsEmpty());
  in_c(R"(int n; scanf("%d", &n); printf("%d\n", n * 3);)");
  EXPECT_THAT(mistakes("main.c")[0]["notes"], IsEmpty());
  in_c(R"(int n, m = 0; scanf("%d %d", &n, &m); printf("%d\n", n + m);)");
  EXPECT_THAT(mistakes("main.c")[0]["notes"].dump(), HasSubstr("a read too many"));
}

TEST_F(Believable, ValuesAreWrittenInTheStudentsLanguage) {
  for (const auto& [returned, wanted, message] : std::vector<std::array<std::string, 3>>{
           {"True", "false", "f() returned True, but should return False."},
           {"(1,)", "[null, true]", "f() returned (1,), but should return [None, True]."},
           {"'5'", "5",
            "f() returned \"5\", but should return 5. That has a string where it should have a number."},
           {"__import__('sys').exit()", "true",
            "f() exited before it returned True. Use `return`, and not exit()."}}) {
    one_case("call: 'f()', returns: " + wanted);
    write("main.py", "def f():\n    return " + returned + "\n");
    const Json result = check("suite.yaml main.py");
    EXPECT_EQ(result["mistakes"][0]["message"], message);
    EXPECT_EQ(result["cases"][0]["message"], message);
  }
}

}  // namespace
}  // namespace grader::test
