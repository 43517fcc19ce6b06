// The steps before a mistake, from real runs in each language.

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Steps : public Workspace {
 protected:
  // "LINE name=value ..." for each, with "..." where some are left out.
  [[nodiscard]] Strings steps(const std::string& arguments) const {
    const Json result = check(arguments + " --steps");
    Strings rows;
    for (const Json& step : result["mistakes"][0]["steps"]) {
      if (step["follows_a_gap"]) rows.emplace_back("...");
      rows.push_back(step["line"].dump());
      for (const auto& [name, value] : step["values"].items())
        rows.back() += " " + name + "=" + value.get<std::string>();
    }
    return rows;
  }
  [[nodiscard]] Strings last(std::size_t count, const std::string& arguments) const {
    const Strings all = steps(arguments);
    return {all.end() - static_cast<long>(std::min(count, all.size())), all.end()};
  }
  [[nodiscard]] Json notes(const std::string& arguments) const {
    return check(arguments)["mistakes"][0]["notes"];
  }
  void suite(const std::string& rest) const { write("suite.yaml", "help: none\n" + rest); }
};

// The same lines in each: a sum that goes one round too far.
const char* const sum_in_c =
    "#include <stdio.h>\nint total(int n) {\n  int sum = 0;\n  for (int i = 1; i <= n + 1; i++)\n    sum += "
    "i;\n  return sum;\n}\n"
    "int main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%d\\n\", total(n));\n  n = 0;\n}\n";
const char* const sum_in_java =
    "public class Sum {\n  static int total(int n) {\n    int sum = 0;\n    for (int i = 1; i <= n + 1; "
    "i++)\n      sum += i;\n    return sum;\n  }\n"
    "  public static void main(String[] words) {\n    int n;\n    n = new "
    "java.util.Scanner(System.in).nextInt();\n"
    "    System.out.println(total(n));\n    n = 0;\n  }\n}\n";
const char* const sum_in_python =
    "\ndef total(n):\n    sum = 0\n    for i in range(1, n + 2):\n        sum += i\n    return sum\n\n"
    "if __name__ == '__main__':\n\n    n = int(input())\n    print(total(n))\n    n = 0\n";

class StepsInEachLanguage : public Steps, public testing::WithParamInterface<std::string> {
  void SetUp() override {
    write(GetParam(), GetParam().ends_with("py")     ? sum_in_python
                      : GetParam().ends_with("java") ? sum_in_java
                                                     : sum_in_c);
  }
};

TEST_P(StepsInEachLanguage, EndAtTheWrongOutputAndKeepALongLoopsFirstAndLastRounds) {
  suite("cases: [{name: far, input: ['4000'], stdout: \"8002000\\n\"}]\n");
  EXPECT_THAT(last(11, "suite.yaml " + GetParam()),
              ElementsAre("11", "2 n=4000", "3 sum=0", "4 i=1", "5 sum=1", "...", "4 i=4001", "5 sum=8006001",
                          "4", "6", "11"));
}

TEST_P(StepsInEachLanguage, FollowACallAndNeverAHiddenCase) {
  suite("cases: [{name: one, call: 'total(1)', returns: 1}]\n");
  EXPECT_THAT(last(8, "suite.yaml " + GetParam()),
              ElementsAre("2 n=1", "3 sum=0", "4 i=1", "5 sum=1", "4 i=2", "5 sum=3", "4", "6"));
  EXPECT_THAT(check("suite.yaml " + GetParam())["mistakes"][0]["steps"], IsEmpty());
  suite(
      "cases: [{name: one, call: 'total(1)', returns: 3}, {name: two, call: 'total(77)', returns: 1, hidden: "
      "true}]\n");
  must("mkdir -p class/ada-sample && cp " + GetParam() +
       " class/ada-sample && grader batch suite.yaml class --out marks");
  EXPECT_EQ(Json::parse(read("marks/results.json"))["submissions"][0]["mistakes"][0]["steps"], Json::array());
}

INSTANTIATE_TEST_SUITE_P(All, StepsInEachLanguage, testing::Values("sum.c", "sum.cpp", "sum.py", "Sum.java"),
                         [](const auto& each) { return extension_of(each.param).substr(1); });

TEST_F(Steps, FollowACoursesOwnTests) {
  write("sum.py", sum_in_python);
  write("test_sum.py",
        "from sum import total\ndef test_a(): assert total(9)\ndef test_b(): assert total(1) == 1\n");
  suite("submission: sum.py\ntests: {pytest: [test_sum.py]}\n");
  EXPECT_THAT(last(3, "suite.yaml sum.py"), ElementsAre("5 sum=3", "4", "6"));
  write("sum.cpp", sum_in_c);
  write("sum_test.cpp",
        "#include <gtest/gtest.h>\nint total(int);\nTEST(Sum, One) { EXPECT_EQ(total(1), 1); }\n");
  suite("submission: sum.cpp\ntests: {googletest: [sum_test.cpp]}\n");
  EXPECT_THAT(last(3, "suite.yaml sum.cpp"), ElementsAre("5 sum=3", "4", "6"));
  write("Sum.java", sum_in_java);
  write("SumTest.java",
        "public class SumTest { @org.junit.Test public void one() { org.junit.Assert.assertEquals(1, "
        "Sum.total(1)); } }\n");
  write("starter/Sum.java", sum_in_java);
  suite("submission: Sum.java\nstarter: starter/\ntests: {junit: [SumTest.java]}\n");
  EXPECT_THAT(last(3, "suite.yaml Sum.java"), ElementsAre("5 sum=3", "4", "6"));
}

TEST_F(Steps, ShowCsValuesAsTheyAreUpToACrash) {
  suite("cases: [{name: one, stdout: \"1\\n\"}]\n");
  write("main.cpp",
        "#include <string>\n#include <vector>\nstruct Node { double x; Node* next; };\nint main() {\n"
        "  std::vector<std::string> words{\"a\\n\", \"b\"};\n  Node last{0.1, nullptr}, first{2, &last};\n"
        "  int half[3];\n  half[1] = -4;\n  Node* wild = (Node*)8;\n  char c = 'x'; bool b = true;\n  return "
        "(int)wild->x + c + b;\n}\n");
  EXPECT_THAT(
      steps("suite.yaml main.cpp"),
      testing::IsSupersetOf({R"(5 words={"a\n", "b"})",
                             "6 first={x: 2.0, next: -> {x: 0.1, next: NULL}} last={x: 0.1, next: NULL}",
                             "8 half={?, -4, ?}", "9 wild=?", "10 b=true c='x'", "11"}));
  write("main.c", "int main(void) {\n  int n = 3;\n  n -= 3;\n  return 6 / n;\n}\n");
  EXPECT_THAT(steps("suite.yaml main.c"), ElementsAre("2 n=3", "3 n=0", "4"));
}

TEST_F(Steps, OfAnEndlessLoopAreBounded) {
  suite("limits: {time: 300ms}\ncases: [{name: one, stdout: \"1\\n\"}]\n");
  write("main.py", "n = 0\nwhile n != 1:\n    n += 2\n");
  const Strings rows = steps("suite.yaml main.py");
  ASSERT_THAT(rows.size(), testing::AllOf(testing::Ge(5), testing::Le(8)));
  EXPECT_THAT(Strings(rows.begin(), rows.begin() + 4), ElementsAre("1 n=0", "2", "3 n=2", "..."));
  EXPECT_THAT(shell("grader check suite.yaml main.py --steps").out,
              HasSubstr("Its steps, until we stopped watching:"));
}

TEST_F(Steps, CallNoMethodOfTheProgramsAndAreDroppedIfTheRunGoesOtherwise) {
  suite("cases: [{name: one, stdout: \"1\\n\"}]\n");
  write("main.py", "class Loud:\n    def __repr__(self): print('seen'); return ''\nx = [Loud()]\nprint(2)\n");
  EXPECT_THAT(steps("suite.yaml main.py"), ElementsAre("3 x=[Loud()]", "4"));
  write("main.py", "import sys\nn = 3 if sys.gettrace() else 2\nprint(n)\n");
  EXPECT_THAT(steps("suite.yaml main.py"), IsEmpty());
}

TEST_F(Steps, ExplainAnExceptionByTheValuesAtHand) {
  suite("cases: [{name: one, stdout: \"1\\n\"}]\n");
  write(
      "main.py",
      "def at(xs, i, unused):\n    return unused + xs[i]\ntry:\n    at([4, 5], 2, 0)\nfinally:\n    i = 0\n");
  EXPECT_EQ(notes("suite.yaml main.py"),
            Json({"At that moment, `xs` has 2 items (its last index is 1) and `i` is 2."}));
  write("main.py", "age = '5'\nnext = 1\nnext = age + 1\n");
  EXPECT_EQ(notes("suite.yaml main.py"), Json({"At that moment, `age` is '5'."}));
  write("main.py", "i = 0\nxs = [1]\nys = [xs[i] for i in range(3)]\n");
  EXPECT_THAT(notes("suite.yaml main.py"), IsEmpty());
  write("Main.java",
        "class Main { public static void main(String[] words) {\nString s = \"ab\";\nfor (int i = 0; ; i++) "
        "s.charAt(i);\n} }\n");
  EXPECT_EQ(notes("suite.yaml Main.java"),
            Json({"At that moment, `s` has 2 characters (its last index is 1) and `i` is 2."}));
}

TEST_F(Steps, TellAFunctionThatRanOffItsEndFromOneThatReturnedNone) {
  suite("cases: [{name: one, call: 'find([1], 2)', returns: -1}]\n");
  write("main.py", "def find(xs, x):\n    for each in xs:\n        if each == x:\n            return 0\n");
  EXPECT_EQ(notes("suite.yaml main.py"),
            Json({"`find` reached its end without a `return`, so it gave None."}));
  write("main.py", "def find(xs, x):\n    return (\n        xs.append(x))\n");
  EXPECT_THAT(notes("suite.yaml main.py"), IsEmpty());
}

TEST_F(Steps, GiveNoNoteThatIsAboutSomethingElse) {
  suite("cases: [{name: one, stdout: \"1\\n2\\n\"}]\n");
  write("main.py", "xs = [1, 2]\nfor i in range(3):\n    print(xs[i] * 7)\n");
  EXPECT_THAT(notes("suite.yaml main.py"), IsEmpty());
  write("bank.py", "class Account:\n    owner = 1\n    def close(self):\n        self.open = False\n");
  write("test_bank.py",
        "from bank import *\ndef test_a():\n    a = Account()\n    a.close()\n    assert a.owner is None\n");
  suite("submission: bank.py\ntests: {pytest: [test_bank.py]}\n");
  EXPECT_THAT(notes("suite.yaml bank.py"), IsEmpty());
}

}  // namespace
}  // namespace grader::test
