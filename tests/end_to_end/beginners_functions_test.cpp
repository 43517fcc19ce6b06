// Functions as beginners really write them.

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class BeginnersFunctions : public Workspace {
 protected:
  [[nodiscard]] std::string verdict_on(const std::string& file, const std::string& source) const {
    write(file, source);
    return verdict("suite.yaml " + file);
  }

  void two_halves() const {
    write("model/lib.h", "int twice(int x);\n");
    write("model/lib.cpp",
          "#include \"lib.h\"\nint two() { return 2; }\nint twice(int x) { return two() * x; }\n");
    write("model/main.cpp",
          "#include <cstdio>\n#include \"lib.h\"\nint main() { printf(\"%d\", twice(5)); }\n");
    write("suite.yaml",
          "reference: model\nsubmission: [lib.cpp, lib.h, main.cpp]\n"
          "groups: [{name: g, build: {student: [main.cpp]}, cases: [{name: a, input: []}]}]");
    must("cp -r model work");
  }
};

TEST_F(BeginnersFunctions, ALibraryFunctionEarnsNothing) {
  one_case("call: 'pow(2, 3)', returns: 8");
  EXPECT_EQ(verdict_on("a.c", "double pow(double, double);\nint main() {}"), "not-run");
  EXPECT_EQ(verdict_on("a.py", "def other():\n  pow = 1\n"), "not-run");
  EXPECT_EQ(verdict_on("a.py", "from math import pow\n"), "not-run");
  EXPECT_EQ(verdict_on("a.py", "pow = lambda a, b: a ** b\n"), "pass");
}

TEST_F(BeginnersFunctions, PythonsSetUpRunsAndItsDemonstrationDoesNot) {
  one_case("call: 'tax(10)', returns: 5");
  for (const char* source : {
           "def tax(x): return x / 2\ntax = tax(4)\nprint(tax)",
           "rates = []\ndef tax(x): return x * rates[0]\nrates.append(0.5)\nprint(tax(int(input())))",
           "def start():\n  global rate\n  rate = 0.5\ndef tax(x): return x * rate\nstart()",
           "rates = {}\ndef load(): rates[1] = 0.5\ndef tax(x): return x * rates[1]\nload()",
           "def tax(x): return x * rate\nif __name__ == '__main__':\n  rate = 0.5\n  "
           "print(tax(int(input())))",
           "rate = 0.5\ndef tax(x): return x * rate\nrate = 0.9\nprint(tax(1))",
           "owed = {}\ndef add(k, x): owed[k] = x\ndef tax(x):\n  add(0, x)\n  return sum(owed.values()) / "
           "2\nowed[1] = 3",
           "class T:\n  made = 0\n  def __init__(self): T.made += 1\ndef tax(x): return T().made * x / "
           "2\nmade = T()\nA = T()",
       })
    EXPECT_EQ(verdict_on("a.py", source), "pass") << source;
}

TEST_F(BeginnersFunctions, CKeepsItsMacrosItsTruthAndItsOwnShow) {
  write("model.c", "#include <stdbool.h>\nbool digit(char c) { return c >= '0' && c <= '9'; }");
  write("suite.yaml",
        "reference: model.c\ncases: [{name: a, call: \"digit('7')\"}, {name: b, code: 'show(!digit(1));'}]");
  write("a.c",
        "#include <ctype.h>\nvoid show(int* a, int n) {}\nint main(void) {\n#define TEST isdigit\n}\n"
        "int digit(char c) { return TEST(c) * 4; }");
  EXPECT_EQ(check("suite.yaml a.c")["score"], 2);
}

TEST_F(BeginnersFunctions, JavasPackageLineAndClassName) {
  write("Main.java",
        "public class Main { public static void main(String[] a) { System.out.print(Bag.size()); } }");
  write("suite.yaml", "provided: Main.java\nsubmission: Bag.java\ncases: [{name: a, stdout: '3'}]");
  EXPECT_EQ(
      verdict_on("work/Bag.java", "package lab.one;\npublic class Bag { static int size() { return 3; } }"),
      "pass");
  write("suite.yaml", "functions: ['Bag::size()']\ncases: [{name: a, call: Bag.size(), returns: 3}]");
  write("bag.java", "class bag { static int size() { return 3; } }");
  EXPECT_EQ(check("suite.yaml bag.java")["mistakes"][0]["message"],
            "There is no class Bag; did you mean bag, at line 1?");
}

TEST_F(BeginnersFunctions, AHelperMayShareItsNameWithOneOfTheReferences) {
  two_halves();
  write("work/main.cpp",
        "#include <cstdio>\n#include \"lib.h\"\nint two() { return 5; }\nint main() { printf(\"%d\", "
        "twice(two())); }");
  EXPECT_EQ(verdict("suite.yaml work"), "pass");
}

TEST_F(BeginnersFunctions, AHelperMayLieInTheHalfThatIsReplaced) {
  two_halves();
  write("work/lib.h", "int twice(int x);\nint five();\n");
  write("work/lib.cpp", "#include \"lib.h\"\nint twice(int x) { return 0; }\nint five() { return 5; }\n");
  write("work/main.cpp", edited(read("model/main.cpp"), "(5)", "(five())"));
  EXPECT_EQ(verdict("suite.yaml work"), "pass");
}

TEST_F(BeginnersFunctions, AMissingMemberIsNamedWithItsClass) {
  write("s.h",
        "struct A { virtual int f() const; virtual int g() const; };\nstruct B : A { int f() const; int g() "
        "const; };");
  write("suite.yaml", "provided: s.h\ncases: [{name: a, call: A().g(), returns: 2}]");
  const std::string others =
      "#include \"s.h\"\nint B::f() const { return 0; }\nint B::g() const { return 0; }\n";
  write("a.cpp", others + "int A::f() const { return 1; }");
  EXPECT_EQ(check("suite.yaml a.cpp")["mistakes"][0]["message"], "There is no function A::g() const.");
  write("a.cpp", others + "int A::g() const { return 2; }");
  EXPECT_EQ(verdict("suite.yaml a.cpp"), "pass");
}

TEST_F(BeginnersFunctions, RulesGoByWhatIsUsedAndWhatANameMeans) {
  const auto passed = [&](const std::string& rule, const std::string& file, const std::string& source) {
    write("suite.yaml", "rules: {" + rule + "}\ncases: [{name: a, stdout: ''}]");
    write(file, source);
    return check("suite.yaml " + file)["rules"][0]["passed"];
  };
  EXPECT_EQ(passed("no-loops: true", "a.c", "void draft(void) { for (;;) {} }\nint main(void) {}"), true);
  EXPECT_EQ(passed("no-loops: {in: [f]}", "a.py",
                   "def f(items): return items\ndef items():\n  while 0: pass\nf(items())"),
            true);
  EXPECT_EQ(passed("require-recursion: [count]", "a.py",
                   "class B:\n  def count(self, x): return self.all.count(x)"),
            false);
  EXPECT_EQ(passed("no-leaks: true", "a.c",
                   "#include <stdlib.h>\nint main(void) { char* p = malloc(1); p[1] = 0; }"),
            nullptr);
}

TEST_F(BeginnersFunctions, ImportSaysWhenTheSampleIsSpacedOtherwise) {
  write("model.py", "input('Blocks : ')");
  write("run.txt", "Blocks: 3\n");
  EXPECT_THAT(shell("grader import run.txt --reference model.py --out lab").errors,
              HasSubstr("run.txt:1: the sample has \"Blocks: 3\", and the reference \"Blocks : 3\""));
}

using JavaCalls = Workspace;

TEST_F(JavaCalls, OneThatNamesNoClassGoesToThatWhichHasTheMethod) {
  write("suite.yaml",
        "cases: [{name: one, call: 'size(\"a;b\") + List.<Integer>of(1).size()', returns: 4}]\n");
  write("Main.java",
        "class Node { int of(int n) { return 0; } }\nclass Main { static int size(String s) { return "
        "s.length(); } }\n");
  EXPECT_EQ(verdict("suite.yaml Main.java"), "pass");
}

}  // namespace
}  // namespace grader::test
