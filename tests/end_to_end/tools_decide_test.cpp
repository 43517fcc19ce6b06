// The language's own tools decide, and what they cannot tell has no verdict.

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class ToolsDecide : public Workspace {
 protected:
  [[nodiscard]] Json case_of(const std::string& file, const std::string& source) const {
    write(file, source);
    return check("suite.yaml " + file)["cases"][0];
  }
  [[nodiscard]] std::string verdict_on(const std::string& file, const std::string& source) const {
    return case_of(file, source)["verdict"];
  }
  void suite(const std::string& yaml) const { write("suite.yaml", "help: none\n" + yaml); }
  [[nodiscard]] std::string refusal(const std::string& candidate) const {
    const Finished ran = shell("grader check suite.yaml --show-hidden " + candidate);
    EXPECT_EQ(ran.status, 2) << ran.out;
    return ran.errors + ran.out;
  }
};

TEST_F(ToolsDecide, TheProgramIsTheOneThatDoesTheTask) {
  suite(
      "cases: [{name: a, transcript: \"C? <<100>>\\n212.0\\n\"}, {name: b, transcript: \"C? "
      "<<0>>\\n32.0\\n\"}]");
  write("work/units.py", "def to_f(c): return c * 9 / 5 + 32\nif __name__ == '__main__': print(to_f(1))\n");
  write("work/temp_converter.py", "from units import to_f\nprint(to_f(int(input('C? '))))\n");
  const Json result = check("suite.yaml work");
  EXPECT_EQ(result["score"], 2);
  EXPECT_THAT(result["notes"].dump(), HasSubstr("temp_converter.py was graded, and not units.py"));

  write("two/a.py", "input('C? ')\nprint(212.0)\n");
  write("two/b.py", "input('C? ')\nprint(32.0)\n");
  EXPECT_THAT(refusal("two"), HasSubstr("a.py was graded, but b.py passes a case"));
}

TEST_F(ToolsDecide, TheReferencesOwnEqualityDecidesInPython) {
  const auto program = [](const std::string& equal, const std::string& half) {
    return "class Frac:\n  def __init__(s, a, b): s.a, s.b = a, b\n  def __str__(s): return f'{s.a}/{s.b}'\n"
           "  def __eq__(s, o): return " +
           equal + "\ndef halves(): return [" + half + "]\n";
  };
  const std::string equal = "s.a * o.b == s.b * o.a";
  write("model.py", program(equal, "Frac(1, 2)"));
  suite("reference: model.py\ncases: [{name: a, call: halves()}]");
  EXPECT_EQ(verdict_on("a.py", program(equal, "Frac(2, 4)")), "pass");
  EXPECT_EQ(verdict_on("a.py", program(equal, "Frac(1, 3)")), "wrong-output");
  EXPECT_EQ(verdict_on("a.py", program("True", "Frac(1, 3)")), "wrong-output");
  EXPECT_EQ(verdict_on("a.py", program(equal, "Frac(0, 0)")), "wrong-output");
  write("model.py", program("s.a == o.a", "Frac(1, 2)"));
  EXPECT_EQ(verdict_on("a.py", program(equal, "Frac(1, 3)")), "wrong-output");
  write("model.py", program("s is o", "Frac(1, 2)"));
  EXPECT_EQ(verdict_on("a.py", program(equal, "Frac(2, 4)")), "wrong-output");
}

TEST_F(ToolsDecide, TheReferencesOwnEqualityDecidesInJava) {
  const auto program = [](const std::string& equal, const std::string& made) {
    return "public class Tag { final String name; final int uses; Tag(String n, int u) { name = n; uses = u; "
           "}\n"
           "public boolean equals(Object o) { return " +
           equal + "; }\nstatic Tag red() { return new Tag(" + made + "); } }";
  };
  const std::string equal = "name.equalsIgnoreCase(((Tag) o).name)";
  write("model/Tag.java", program(equal, "\"red\", 0"));
  suite("reference: model/Tag.java\ncases: [{name: a, call: Tag.red()}]");
  EXPECT_EQ(verdict_on("Tag.java", program(equal, "\"RED\", 0")), "pass");
  EXPECT_EQ(verdict_on("Tag.java", program(equal, "\"red\", 1")), "not-run");
  EXPECT_EQ(verdict_on("Tag.java", program("true", "\"blue\", 0")), "wrong-output");
}

TEST_F(ToolsDecide, AMainThatThePreprocessorLeavesOutIsNoRival) {
  suite("cases: [{name: a, stdout: '4'}]");
  write("work/main.c", "#include <stdio.h>\nint four(void);\nint main(void) { printf(\"%d\", four()); }");
  write("work/four.c", "int four(void) { return 4; }\n#ifdef TESTING\nint main(void) {}\n#endif\n");
  EXPECT_EQ(verdict("suite.yaml work"), "pass");
}

TEST_F(ToolsDecide, JavaScriptNeedsOnlyItsRow) {
  suite(
      "languages: {js: {extensions: [.js], run: [node, '{folder}/{main}']}}\ngroups: [{name: g, constants: "
      "{STEP: 2}, cases: [{name: b, stdout: \"4\\n\"}]}]\n"
      "cases: [{name: a, stdout: \"3\\n\"}]");
  write("work/lib.js", "const STEP = 1\nexports.next = (a) => a + STEP\n");
  write("work/calculator.js", "console.log(require('./lib').next(2))\n");
  EXPECT_EQ(check("suite.yaml work")["score"], 2);
  suite(
      "languages: {js: {extensions: [.js], run: [node, '{folder}/{main}']}}\ncases: [{name: a, call: "
      "next(2), returns: 3}]");
  EXPECT_THAT(refusal("work"), HasSubstr("Case a has no verdict."));
}

TEST_F(ToolsDecide, JavasMainClassIsInTheClassFiles) {
  suite("cases: [{name: a, stdout: '1'}]");
  EXPECT_EQ(verdict_on("Shop.java",
                       "class Menu { void main(int page) {} }\n"
                       "public final strictfp class Shop { public static void main(String... a) { "
                       "System.out.print(1); } }"),
            "pass");
}

TEST_F(ToolsDecide, TheCompilerSaysWhoseFunctionItIs) {
  suite("cases: [{name: a, call: 'max(3, 4)', returns: 4}]");
  const std::string head = "#include <algorithm>\nusing namespace std;\n";
  EXPECT_EQ(verdict_on("a.cpp", head + "int main() { return max(0, 0); }"), "not-run");
  EXPECT_EQ(verdict_on("a.cpp", head + "long max(long a, long) { return a; }"), "wrong-output");
  EXPECT_EQ(verdict_on("a.cpp",
                       "#define MAKE(name) int name(int, int b) { return b; }\ntemplate <class T = int> T "
                       "id(T a) { return a; }\nMAKE(max)"),
            "pass");
  suite("functions: [Stack]\ncases: [{name: a, call: 'new Stack<Integer>().size()', returns: 0}]");
  EXPECT_EQ(verdict_on("Pile.java", "class Pile { /* my Stack */ }"), "not-run");
}

TEST_F(ToolsDecide, AStudentsNamesAndMacrosLeaveTheDriverAlone) {
  suite(
      "cases: [{name: a, code: 'stack s; int N = 2; assert(s.twice(N) == 4); show(vector<int>{N});', stdout: "
      "\"[2]\\n\"}]");
  const std::string macros =
      "#define NDEBUG\n#define N 100\n#define overflow 1\n#define size 3\nvoid show(int) {}\n";
  EXPECT_EQ(verdict_on("a.cpp", "#include <iostream>\n#include <stack>\n" + macros +
                                    "typedef struct { int twice(int n) { return 2 * n; } } stack;"),
            "pass");
  EXPECT_EQ(verdict_on("a.cpp", macros + "struct stack { int twice(int) { return 0; } };"), "crash");
  suite("cases: [{name: a, call: 'twice(2)', returns: 4}]");
  EXPECT_EQ(verdict_on("a.c", "#define int long long\nint twice(int n) { return 2 * n; }"), "pass");
}

TEST_F(ToolsDecide, ASnippetMustRunToItsEndWithItsAssertsOn) {
  suite("cases: [{name: a, code: 'assert A.f() == 1;'}]");
  EXPECT_EQ(verdict_on("A.java", "class A { static int f() { assert false; return 1; } }"), "pass");
  EXPECT_EQ(verdict_on("A.java", "class A { static int f() { return 0; } }"), "crash");
  EXPECT_EQ(case_of("A.java", "class A { static int f() { System.exit(0); return 1; } }")["message"],
            "Your code exited before the case had run to its end. Use `return`, and not exit().");
  write("model.py", "def stop():\n  print('Bye')\n  exit()\n");
  suite("reference: model.py\ncases: [{name: a, code: stop()}]");
  EXPECT_EQ(verdict("suite.yaml model.py"), "pass");
}

TEST_F(ToolsDecide, AFunctionMayChangeTheTextThatItIsGiven) {
  suite("cases: [{name: a, call: 'first(\"red fox\")', returns: red}]");
  for (const char* file : {"a.c", "a.cpp"})
    EXPECT_EQ(verdict_on(file, "#include <string.h>\nchar* first(char* s) { return strtok(s, \" \"); }"),
              "pass");
}

TEST_F(ToolsDecide, APythonCallSeesWhatImportLeavesOrTheDefinitionsAlone) {
  write("model.py",
        "memo = {}\ndef fib(n): return memo[n] if n in memo else fib(n - 1) + fib(n - 2)\nmemo[0], memo[1] = "
        "0, 1\n");
  suite("reference: model.py\ncases: [{name: a, call: fib(10)}]");
  EXPECT_EQ(
      verdict_on("a.py", "while True:\n  try: n = int(input())\n  except: pass\ndef fib(n): return 55\n"),
      "pass");
  EXPECT_EQ(case_of("a.py", edited(read("model.py"), "= 0, 1", "= 1, 1"))["message"],
            "fib(10) returned 89, but should return 55.");
  write("model.py", "seen = []\ndef fib(n):\n  seen.append(n)\n  return len(seen)\nprint(fib(1))\n");
  EXPECT_THAT(
      refusal("a.py"),
      HasSubstr(
          "suite.yaml:3: what case \"a\" gives depends on whether the reference's own main program has run"));
}

TEST_F(ToolsDecide, ObjectsAreComparedByTheirFields) {
  write("model.cpp", "struct P { int count; double mean; };\nP f() { return {2, 0.3}; }");
  suite("reference: model.cpp\ncases: [{name: a, call: f()}]");
  EXPECT_EQ(verdict_on("a.cpp", edited(read("model.cpp"), "0.3", "0.1 * 3")), "pass");
  EXPECT_EQ(case_of("a.cpp", edited(read("model.cpp"), "0.3", "0.4"))["message"],
            "f() returned {2, 0.4}, but should return {2, 0.3}.");
  EXPECT_EQ(verdict_on("a.cpp", "struct P { double mean; int count; };\nP f() { return {0.3, 2}; }"),
            "not-run");
}

TEST_F(ToolsDecide, APackKeepsTheTypesThatTheReferenceGave) {
  write("model.py", "def f(): return 1, 2\n");
  suite("reference: model.py\ncases: [{name: a, call: f(), returns: [1, 2]}]");
  write("a.py", "def f(): return [1, 2]\n");
  must("grader export student suite.yaml --out pack.zip; unzip -q pack.zip -d pack");
  EXPECT_EQ(
      check("$(dirname $(find pack -name suite.yaml)) a.py")["cases"][0]["message"],
      "f() returned [1, 2], but should return (1, 2). That has the type list where it should have tuple.");
}

TEST_F(ToolsDecide, OnlyWhatTheReferenceRaisesItselfIsExpected) {
  suite("reference: model.cpp\ncases: [{name: a, call: f()}]");
  write("model.cpp", "#include <stdexcept>\nint f() { throw std::out_of_range(\"\"); }");
  EXPECT_EQ(verdict("suite.yaml model.cpp"), "pass");
  write("model.cpp", "#include <string>\nint f() { return std::string().at(0); }");
  EXPECT_THAT(refusal("model.cpp"),
              testing::AllOf(HasSubstr("suite.yaml:3: on case \"a\" the reference dies"),
                             HasSubstr("add `raises: ")));
  suite("reference: model.py\ncases: [{name: a, input: [x]}]");
  write("model.py", "print(int(input()))");
  EXPECT_EQ(verdict("suite.yaml model.py"), "pass");
  write("model.py", "raise TypeError(input())");
  EXPECT_EQ(verdict("suite.yaml model.py"), "pass");
  write("model.py", "print(imput())");
  EXPECT_THAT(refusal("model.py"), HasSubstr("NameError: name 'imput' is not defined, at model.py:1"));
}

TEST_F(ToolsDecide, AReferenceThatFailsAProvidedCheckIsRefused) {
  write("checks.py", "def expect(a, b): assert a == b\n");
  write("model.py", "def f(): return 1\n");
  suite("reference: model.py\nprovided: checks.py\ncases: [{name: a, code: 'expect(f(), 2)'}]");
  EXPECT_THAT(refusal("model.py"), HasSubstr("does not raise itself: AssertionError"));
}

TEST_F(ToolsDecide, ASilentFailingExitOfTheReferenceIsExpected) {
  write("model.py", "def f(): exit('No marks')\n");
  suite("reference: model.py\ncases: [{name: a, call: f()}]");
  EXPECT_EQ(verdict("suite.yaml model.py"), "pass");
  EXPECT_EQ(verdict_on("a.py", "def f(): return 0"), "wrong-exit");
}

TEST_F(ToolsDecide, AStudentsListIsNotJavas) {
  suite("functions: ['A::first(List)']\ncases: [{name: a, call: 'A.first(List.of(4))', returns: 4}]");
  EXPECT_EQ(
      verdict_on(
          "A.java",
          "class List {}\nclass A { static int first(java.util.List<Integer> a) { return a.get(0); } }"),
      "pass");
}

TEST_F(ToolsDecide, ADraftOrATestBesideTheFunctionsCostsNothing) {
  suite("cases: [{name: a, call: 'area(2, 3)', returns: 6}, {name: b, call: 'side(4)', returns: 2}]");
  write("py/lab.py", "def area(w, h): return w * h\ndef side(a): return 2\n");
  write("py/test_lab.py", "import lab\narea = lab.area(2, 2)\n");
  for (const char* file : {"c/lab.c", "c/lab_old.c"})
    write(file, "int area(int w, int h) { return w * h; }\nint side(int a) { return 2; }");
  for (const std::string work : {"py", "c"}) EXPECT_EQ(check("suite.yaml " + work)["score"], 2) << work;
}

TEST_F(ToolsDecide, AVariableWithABuiltInsNameNeitherBreaksNorEscapesABan) {
  suite("rules: {forbid-call: [sum]}\ncases: [{name: a, stdout: \"3\\n\"}]");
  write("a.py", "sum, count = 3, 0\nprint(sum)");
  EXPECT_EQ(check("suite.yaml a.py")["rules"][0]["passed"], true);
  write("a.py", "sum = sum([1, 2])\nprint(sum)");
  EXPECT_EQ(check("suite.yaml a.py")["rules"][0]["passed"], false);
}

TEST_F(ToolsDecide, OnlyCTakesAnyNumberForTrue) {
  suite("cases: [{name: a, call: A.yes(), returns: true}]");
  EXPECT_EQ(verdict_on("A.java", "class A { static int yes() { return 1; } }"), "wrong-output");
  EXPECT_EQ(verdict_on("A.py", "def yes(): return -1"), "wrong-output");
}

TEST_F(ToolsDecide, LinkedNodesAreFollowedAndNeverShownAsNothing) {
  write("model.py",
        "class N:\n  def __init__(s, v, back): s.v, s.back = v, back\ndef f():\n  a = N(1, None)\n  a.next = "
        "N(2, a)\n  return a\n");
  suite("reference: model.py\ncases: [{name: a, call: f()}]");
  EXPECT_EQ(verdict("suite.yaml model.py"), "pass");
  EXPECT_EQ(verdict_on("a.py", edited(read("model.py"), "N(2", "N(3")), "wrong-output");
  suite("reference: model.py\ncases: [{name: a, code: show(f())}]");
  EXPECT_THAT(refusal("a.py"), HasSubstr("shows a value that has no text"));
}

TEST_F(ToolsDecide, AnAccidentIsNotTheExceptionThatWasAskedFor) {
  suite("cases: [{name: a, call: f(), raises: Exception}]");
  EXPECT_EQ(verdict_on("a.py", "def f(): raise TypeError()"), "pass");
  EXPECT_EQ(verdict_on("a.py", "def f(): return todo"), "crash");
  EXPECT_EQ(verdict_on("a.py", "def f(): raise NotImplementedError"), "crash");
}

TEST_F(ToolsDecide, ACallMustCheckSomething) {
  write("model.py", "def order(xs): xs.sort()\ndef find(xs): return xs[0] if xs else None\n");
  suite("reference: model.py\ncases: [{name: a, call: 'find([])'}, {name: b, call: 'find([1])'}]");
  EXPECT_EQ(verdict("suite.yaml model.py --case a"), "pass");
  EXPECT_EQ(verdict("suite.yaml model.py"), "pass");
  suite("reference: model.py\ncases: [{name: a, call: 'order([2, 1])'}]");
  EXPECT_THAT(refusal("model.py"), HasSubstr("suite.yaml:3: case \"a\" checks nothing"));
}

TEST_F(ToolsDecide, NoSuiteIsWrittenOrBlessedThatAnEmptyProgramPasses) {
  write("model.py", "def largest(numbers): return max(numbers)\ndef twice(n): return 2 * n\n");
  must("grader init model.py --out task");
  EXPECT_THAT(read("task/suite.yaml"), testing::AllOf(HasSubstr("twice("), HasSubstr("largest([")));
  write_files(path("pairs"), {{"1.in", "1\n"}, {"1.out", ""}});
  EXPECT_THAT(shell("grader import pairs --out imported").errors, HasSubstr("an empty program would pass"));
  suite("reference: model.py\ncases: [{name: a, input: [1]}]");
  EXPECT_THAT(shell("grader audit suite.yaml").errors, HasSubstr("an empty program passes"));
}

TEST_F(ToolsDecide, AConstantIsChangedOrItsCasesHaveNoVerdict) {
  suite("groups: [{name: g, constants: {N: 2}, cases: [{name: a, stdout: '2'}]}]");
  EXPECT_EQ(verdict_on("a.py", "s = 'é'; M, N = 1, (3 +\n 4)\ndef f(N=1): N = 5\nprint(N, end='')"), "pass");
  EXPECT_EQ(verdict_on("A.java",
                       "class A { /* é */ interface K { int M = 1, N = 3; } public static void main(String[] "
                       "a) { System.out.print(K.N); } }"),
            "pass");
  EXPECT_EQ(verdict_on("a.py", "print(3, end='')"), "wrong-output");
  const Json unclear = case_of("a.py", "M = N = 3\nprint(N, end='')");
  EXPECT_EQ(unclear["verdict"], "not-run");
  EXPECT_THAT(unclear["message"].get<std::string>(), HasSubstr("cannot tell where this program sets it"));
}

TEST_F(ToolsDecide, AJavaFractionThatIsScaledOutOfSightHasNoVerdict) {
  suite("rand: [59]\ncases: [{name: a, stdout: '59'}]");
  for (const std::string scaled : {"scale(r)", "r * 10 * 10", "r / 0.01", "100 * drawn.getAsDouble()"}) {
    EXPECT_EQ(verdict_on("A.java",
                         "class A { static double scale(double r) { return r * 100; } "
                         "public static void main(String[] a) { double r = Math.random(); "
                         "java.util.function.DoubleSupplier drawn = Math::random; "
                         "System.out.print((int) (" +
                             scaled + ")); } }"),
              "not-run")
        << scaled;
  }
}

TEST_F(ToolsDecide, AProgramThatNeedsATerminalIsNotFailed) {
  suite("cases: [{name: a, stdout: \"80\\n\"}]");
  EXPECT_EQ(verdict_on("a.py", "import os\nprint(os.get_terminal_size().columns)"), "pass");
  EXPECT_EQ(verdict_on("a.py", "import termios\ntermios.tcgetattr(0)\nprint(80)"), "not-run");
}

TEST_F(ToolsDecide, ARuleGoesByWhoseFunctionItIs) {
  suite(
      "rules: {forbid-call: [sort], forbid-include: [algorithm], require-recursion: [sort]}\ncases: [{name: "
      "a, stdout: ''}]");
  const auto kept = [&](const std::string& file, const std::string& source) {
    write(file, source);
    Strings states;
    const Json result = check("suite.yaml " + file);
    for (const Json& rule : result["rules"]) states.push_back(rule["passed"].dump());
    return join(states, " ");
  };
  EXPECT_EQ(kept("a.cpp",
                 "#include <bits/stdc++.h>\nstatic void sort(int n) { if (n) sort(n - 1); }\nint main() { "
                 "sort(1); }"),
            "true false true");
  EXPECT_EQ(kept("A.java",
                 "class A { static void sort() { if (false) sort(); } public static void main(String[] a) { "
                 "sort(); } }"),
            "true true false");
  EXPECT_EQ(kept("a.py", "def sort(a):\n  return a.sort()\n  sort(a)\nsort([])"), "false true false");
  EXPECT_EQ(kept("a.py", "class Deck:\n  def sort(self): pass\ndef tidy(a): a.sort()\ntidy(Deck())"),
            "null true false");
}

TEST_F(ToolsDecide, ARuleThatCouldNotBeCheckedWaitsForAPerson) {
  suite("rules: {no-leaks: {deduct: 4}}\ncases: [{name: a, points: 10, stdout: ''}]");
  write("class/ada.c", "#include <stdlib.h>\nint main(void) { char* p = malloc(1); p[1] = 0; }");
  write("class/bo.py", "pass");
  const auto marks = [&] {
    return shell(
               "grader batch suite.yaml class --out marks >log; cut -d, -f3,6 marks/grades.csv | tail -n +2 "
               "| tr -d '\\r'")
        .out;
  };
  const std::string priced = read("suite.yaml");
  write("suite.yaml", edited(priced, "deduct: 4", "deduct: 0"));
  EXPECT_EQ(marks(), "10,graded\n10,graded\n");
  write("suite.yaml", priced);
  EXPECT_EQ(marks(), ",needs-review\n10,graded\n");
  write("marks/adjustments.csv", "student,item,value\nada,rule:no-leaks,0\n");
  EXPECT_EQ(marks(), "10,graded\n10,graded\n");
}

}  // namespace
}  // namespace grader::test
