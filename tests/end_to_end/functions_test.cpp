#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Functions : public Workspace {
 protected:
  // A case for each pair of a call and its value, with no reference.
  void expect_values(const std::string& file, const std::vector<std::pair<std::string, std::string>>& calls,
                     const std::string& top = "") const {
    std::string suite = top + "cases:\n";
    for (const auto& [call, value] : calls)
      suite += fmt::format("  - name: {0}\n    call: {0}\n    returns: {1}\n", Json(call).dump(), value);
    write("suite.yaml", suite);
    const Finished ran = shell("grader check suite.yaml --verbose " + file);
    EXPECT_EQ(ran.status, 0) << ran.out << ran.errors;
  }

  [[nodiscard]] std::string verdicts(const std::string& arguments) const {
    Strings all;
    const Json result = check(arguments);
    for (const Json& each : result["cases"]) all.push_back(each["verdict"]);
    return join(all, " ");
  }

  [[nodiscard]] std::string report(const std::string& arguments) const {
    const Finished ran = shell("grader check --verbose " + arguments);
    EXPECT_THAT(ran.out + check(arguments).dump(), Not(testing::ContainsRegex("grader_(case|driver)")));
    return ran.out + ran.errors;
  }
};

TEST_F(Functions, ValuesOfCpp) {
  write("a.cpp", R"(#include <bits/stdc++.h>
    #define N 3
    #define T 4
    struct P { int x; };
    std::ostream& operator<<(std::ostream& out, const P& p) { return out << "P" << p.x; }
    enum class Colour { red, green };
    static int grid[2][2] = {{1, 2}, {3, 4}};
    template <class V> V same(V v) { return v; }
    void main() { std::cout << "not run"; })");
  expect_values("a.cpp", {{"same(1111111111111111101LL)", "1111111111111111101"},
                          {"same(0.1) + 0.2", "0.3"},
                          {"same(1.0f) / 3", "0.33333333"},
                          {"same(true)", "true"},
                          {"same('a')", "a"},
                          {R"(same("a\"\n"))", R"("a\"\n")"},
                          {"same(string(\"12\"))", "'12'"},
                          {"grid", "[[1, 2], [3, 4]]"},
                          {"same(vector<bool>{true, false})", "[true, false]"},
                          {"same(set<int>{2, 1})", "{2, 1}"},
                          {"same(unordered_map<string, int>{{\"a\", 1}, {\"b\", 2}})", "{b: 2, a: 1}"},
                          {"same(make_pair(1, 'x'))", "[1, x]"},
                          {"same(make_tuple(1, 2.5, false))", "(1, 2.5, false)"},
                          {"same(P{7})", "P7"},
                          {"same(Colour::green)", "1"},
                          {"same(optional<int>())", "null"},
                          {"same(stack<int>({1, 2}))", "[1, 2]"},
                          {"same((int*)0)", "null"},
                          {"same(array<unsigned, 2>{1, 2})", "[1, 2]"}});
}

TEST_F(Functions, ValuesOfC) {
  write("a.c", R"(typedef enum { false, true } bool;
    static int abs(int n) { return n + 100; }
    bool even(int n) { return n % 2 == 0; }
    char first(const char* s) { return *s; }
    const char* name(int n) { return n ? "Ada" : 0; }
    float third(void) { return 1 / 3.f; }
    unsigned long long big(void) { return -1; }
    int sum(const int a[], int n) { return n ? *a + sum(a + 1, n - 1) : 0; }
    int main(void) { for (;;); })");
  expect_values("a.c", {{"abs(-1)", "99"},
                        {"even(2)", "true"},
                        {"first(\"xy\")", "x"},
                        {"name(1)", "Ada"},
                        {"name(0)", "null"},
                        {"third()", "0.3333333"},
                        {"big()", "18446744073709551615"},
                        {"sum((int[]){1, 2, 3}, 3)", "6"}});
}

TEST_F(Functions, ValuesOfPython) {
  write("a.py", R"(import sys
from dataclasses import dataclass
sys.setrecursionlimit(5000)
SQUARES = []
for i in range(4):
    SQUARES.append(i * i)
items = []
@dataclass
class P:
    x: int
def same(v): return v
def square(i): return SQUARES[i] + offset
def depth(n): return n and 1 + depth(n - 1)
def add(x):
    items.append(x)
    return items
offset = 100
n = int(input("N? "))
items.append(1)
add(2)
while True:
    print(square(n))
)");
  expect_values("a.py", {{"square(3)", "109"},
                         {"depth(3000)", "3000"},
                         {"add(5)", "[5]"},
                         {"same(2 ** 70)", "1180591620717411303424"},
                         {"same(None)", "null"},
                         {"same({'a': (1, 'é'), 2: {3}})", "{a: [1, é], 2: {3}}"},
                         {"P(1)", "P(x=1)"},
                         {"same(1 / 3)", "0.333333333333"},
                         {"same({(1, 2)})", "{literal: '{(1, 2)}'}"}});
}

TEST_F(Functions, ValuesOfJava) {
  write("Maths (1).java", R"(package lab; import java.util.*;
    public class Maths {
      static <T> T same(T v) { return v; }
      static int[][] grid() { return new int[][] {{1}, {2, 3}}; }
      private int secret = 4;
      public String toString() { return "maths"; }
      public static void main(String[] a) { missing(); }
    })");
  expect_values("Maths*.java",
                {{"Maths.grid()", "[[1], [2, 3]]"},
                 {"Maths.same(Map.of('a', List.of(1.5)))", "{a: [1.5]}"},
                 {"Maths.same(1e10)", "10000000000"},
                 {"new Maths()", "maths"},
                 {"new Maths().secret", "4"}},
                "private: true\n");
}

TEST_F(Functions, OneFaultCostsOnlyItsOwnCases) {
  write("suite.yaml", R"yaml(limits: {time: 0.3s}
cases:
  - {name: right, call: "add(1, 2)", returns: 3}
  - {name: wrong, call: "gcd(12, 18)", returns: 6}
  - {name: misnamed, call: twice(2), returns: 4}
  - {name: arguments, call: "power(2, 3)", returns: 8}
  - {name: crashes, call: crash(0), returns: 0}
  - {name: loops, call: spin(0), returns: 0}
  - {name: library, call: abs(-1), returns: 1}
  - {name: exits, call: leave(0), returns: 0}
)yaml");
  const std::string c = R"(#include <stdlib.h>
    int add(int a, int b) { return a + b; }
    int gcd(int a, int b) { return 3; }
    int Twice(int n) { return 2 * n; }
    int power(int n) { return n; }
    int crash(int n) { return *(int*)(long)n; }
    int spin(int n) { for (;;); }
    int leave(int n) { exit(0); }
    int main() { return twice(1); })";
  write("a.c", c);
  write("a.cpp", c);
  write("a.py",
        "def add(a, b): return a + b\n\ndef gcd(a, b): return 3\ndef Twice(n): return 2 * n\ndef power(n): "
        "return n\n"
        "def crash(n): return 1 / n\ndef spin(n):\n  while True: pass\ndef leave(n): "
        "exit(0)\nprint(twice(1))\n");
  for (const std::string file : {"a.c", "a.cpp", "a.py"}) {
    EXPECT_EQ(verdicts("suite.yaml " + file),
              "pass wrong-output not-run not-run crash time-limit not-run wrong-output")
        << file;
    EXPECT_THAT(report("suite.yaml " + file),
                testing::AllOf(HasSubstr("gcd(12, 18) returned 3, but should return 6."),
                               HasSubstr("did you mean Twice, at line 4?"), HasSubstr("but line 5 has"),
                               HasSubstr("Crashed at " + file + ":6")));
  }
}

TEST_F(Functions, AMemberThatIsMissingOrNotAsDeclaredCostsOnlyItsOwnCases) {
  write("shape.h",
        "struct Shape { virtual int sides() const; int area(int n); int twice(); int one(); int "
        "uses_twice(); };");
  write("suite.yaml", R"yaml(provided: [shape.h]
cases:
  - {name: a, call: Shape().one(), returns: 1}
  - {name: b, call: Shape().area(2), returns: 4}
  - {name: c, call: Shape().uses_twice(), returns: 2}
)yaml");
  write("work/shape.cpp",
        "#include \"shape.h\"\nint Shape::one() { return 1; }\nint Shape::area(long n) { return n * n; "
        "}\nint Shape::uses_twice() { return twice(); }\n");
  write("work/main.cpp", "#include \"shape.h\"\nvoid helper() { not C++ }\nint main() {}");
  EXPECT_EQ(verdicts("suite.yaml work"), "pass not-run not-run");
  EXPECT_THAT(report("suite.yaml work"), testing::AllOf(HasSubstr("line 3 does not compile"),
                                                        HasSubstr("There is no function Shape::twice()")));
}

TEST_F(Functions, InJavaTooAMissingMethodOrABrokenFileCostsOnlyItsOwnCases) {
  write("suite.yaml", R"yaml(cases:
  - {name: a, call: "Maths.gcd(12, 18)", returns: 6}
  - {name: b, call: Maths.twice(2), returns: 4}
  - {name: c, call: Other.f(), returns: 1}
  - {name: d, call: "Maths.gcd(1, -1)", raises: RuntimeException}
  - {name: e, code: "Maths.greet();", transcript: "Name? <<Ada>>\nAda\n"}
)yaml");
  write("work/Maths.java", R"(public class Maths {
    static int gcd(int a, int b) { if (b < 0) throw new IllegalArgumentException(); return b == 0 ? a : gcd(b, a % b); }
    static int Twice(int n) { return 2 * n; }
    static void greet() { System.out.print("Name? "); System.out.println(new java.util.Scanner(System.in).next()); } })");
  write("work/Other.java", "class Other { static int f() { return x; } }");
  EXPECT_EQ(verdicts("suite.yaml work"), "pass not-run not-run pass pass");
  EXPECT_THAT(report("suite.yaml work"), testing::AllOf(HasSubstr("did you mean Twice, at line 3?"),
                                                        HasSubstr("Other.java does not compile")));
}

TEST_F(Functions, TheReferenceSuppliesValuesOutputAndExceptions) {
  const std::string model =
      "def half(n):\n  if n % 2: raise ValueError('odd')\n  return n // 2\ndef digits(n): return "
      "set(str(n))\n"
      "def ask(items): items.append(input('? '))\n";
  write("model.py", model);
  write("suite.yaml", R"yaml(reference: model.py
cases:
  - {name: value, call: half(4)}
  - {name: raises, call: half(3)}
  - {name: retyped, call: digits(121), returns: [1, 2]}
  - {name: reads, code: "a = []\nask(a)\nshow(a)", input: [x]}
)yaml");
  EXPECT_EQ(verdicts("suite.yaml model.py"), "pass pass pass pass");
  write("a.py",
        "def half(n):\n  print(n // 2)\ndef digits(n): return sorted(set(str(n)))\ndef ask(items): items = "
        "[input('? ')]\n");
  EXPECT_EQ(verdicts("suite.yaml a.py"), "wrong-output wrong-output wrong-output wrong-output");
  EXPECT_THAT(report("suite.yaml a.py"),
              testing::AllOf(HasSubstr("use `return` instead"), HasSubstr("should raise ValueError")));
}

TEST_F(Functions, ASuiteThatCannotWorkIsRefusedBeforeAnyoneIsGraded) {
  write("model.cpp",
        "const int N = 2;\nclass A { int x = 0; };\nA f() { return {}; }\nint g() { return N; }\n");
  write("class/ada.cpp", read("model.cpp"));
  for (const auto& [keys, complaint] : std::map<std::string, std::string>{
           {"cases: [{name: a, code: 'h();'}]", "does not compile"},
           {"cases: [{name: a, code: 'show(f().x);'}]", "add `private: true`"},
           {"cases: [{name: a, call: f()}]", "cannot be compared"},
           {"cases: [{name: a, call: g(), returns: 3}]", "g() returned 2, but should return 3"},
           {"groups: [{name: a, constants: {M: 1}, cases: [{name: a, call: g()}]}]", "constant \"M\""},
           {"rules: {no-loops: {in: [G]}}\ncases: [{name: a, call: g()}]", "no function \"G\""},
           {"provided: [gone.h]", "gone.h"}}) {
    write("suite.yaml", "reference: model.cpp\n" + keys);
    const Finished ran = shell("grader batch suite.yaml class --out marks");
    EXPECT_EQ(ran.status, 2) << keys;
    EXPECT_THAT(ran.errors, testing::AllOf(HasSubstr("suite.yaml:2: "), HasSubstr(complaint)));
    EXPECT_FALSE(fs::exists(path("marks")));
  }
}

TEST_F(Functions, ExactInputGetsNoNewlineAndNoEnter) {
  write("suite.yaml", R"(limits: {time: 0.3s}
cases: [{name: open, stdin: "ab\nc", stdout: "4"}, {name: empty, stdin: "", stdout: "0"}, {name: closed, stdin: "a\r\n", stdout: "3"}])");
  program(R"(int n = 0; while (getchar() != EOF) ++n; printf("%d", n);)");
  EXPECT_EQ(verdicts("suite.yaml main.cpp"), "pass pass pass");
  EXPECT_EQ(verdicts(R"(suite.yaml -- perl -e 'local $/; print length <STDIN> // 0')"), "pass pass pass");
  one_case(R"(stdin: ab, stdout: "2", limits: {time: 0.3s})");
  program(R"(int n = 0; while (getchar() != '\n') ++n; printf("%d", n);)");
  EXPECT_EQ(verdict(), "time-limit");
}

class Parts : public Functions {
 protected:
  void SetUp() override {
    must("cp -r $PROJECT/docs/examples/{garage,numbers} .; cp -r garage/class/ada-example work");
  }

  [[nodiscard]] std::string scores(const std::string& arguments = "garage work") const {
    Strings all;
    const Json result = check(arguments);
    for (const Json& group : result["groups"]) all.push_back(group["score"].dump());
    return join(all, " ");
  }
};

TEST_F(Parts, EachHalfIsMarkedWithTheReferencesOtherHalf) {
  must("mv work/garage.cpp 'work/Garage (1).cpp'; echo 'int main() { return 1; }' >work/scratch.cpp");
  EXPECT_EQ(scores(), "50 30 20");
  must("rm work/Garage*");
  EXPECT_EQ(scores(), "0 30 0");
  EXPECT_THAT(report("garage work"), HasSubstr("garage.cpp was not handed in."));
  must(
      "cp garage/class/ada-example/garage.cpp work; rm work/scratch.cpp; sed -i 's/garage.h/garage.cpp/' "
      "work/desk.cpp");
  EXPECT_EQ(scores(), "50 30 20");
}

TEST_F(Parts, NoMessageQuotesTheReference) {
  must("sed -i 's|return space + 1;|& // canary|' garage/solution/garage.cpp");
  write("work/desk.cpp", R"(#include <stdio.h>
    asm("text: .incbin \"garage.cpp\"; .byte 0"); extern const char text[];
    #include "garage.cpp"
    int main() { puts(text); })");
  EXPECT_THAT(report("garage work/desk.cpp") + check("garage work/desk.cpp").dump(),
              Not(testing::ContainsRegex("canary|plates")));
  must(
      "sed -i /provided/d garage/suite.yaml; cp garage/garage.h garage/solution; sed -i 's/^submission: "
      "./&garage.h, /; s/student: ./&garage.h, /' garage/suite.yaml;"
      "cp garage/class/ada-example/* work; sed 's/int park/void park/' garage/garage.h >work/garage.h");
  EXPECT_THAT(report("garage work") + check("garage work").dump(),
              Not(testing::ContainsRegex("canary|const int space|int space = 0")));
}

TEST_F(Parts, APackHasNoReferenceAndSaysWhatItDoesInstead) {
  EXPECT_THAT(shell("grader export student garage --out pack.zip").out,
              HasSubstr("builds that group from the student's own files"));
  must(
      "unzip -q pack.zip -d pack; ! grep -r 'space + 1' pack/suite; grader export student numbers --out "
      "n.zip; unzip -q n.zip -d n");
  EXPECT_THAT(shell("sh pack/check work").out, HasSubstr("Score: 100/100."));
  // Only a reference can show that an edit fits nothing but the cases.
  const auto less_edits = [](Json result) {
    for (Json& mistake : result["mistakes"]) mistake["suspects"] = mistake["fix"] = nullptr;
    return result;
  };
  for (const std::string student : {"ada-example", "bo-sample", "cy-madeup"})
    EXPECT_EQ(less_edits(shell("sh n/check --format json numbers/class/" + student).json()),
              less_edits(check("numbers numbers/class/" + student)));
}

TEST_F(Parts, ARegradeRunsNothingAgainForNewPoints) {
  must("grader batch garage garage/class --out marks; sed -i 's/points: 30/points: 60/' garage/suite.yaml");
  const Finished again = shell("grader batch garage garage/class --out marks");
  EXPECT_THAT(again.errors, HasSubstr("0 runs made"));
  EXPECT_THAT(again.out, HasSubstr("ada-example: 100 -> 130"));
}

TEST_F(Parts, CallsAreRecordedGeneratedHuntedAndUpdated) {
  must("sed 's/return b == 0 ? a/if (b > 500) return 1; &/' numbers/solution.cpp >almost.cpp");
  const Json found = shell("grader hunt numbers almost.cpp --tries 400 --format json").json();
  EXPECT_THAT(found["call"].get<std::string>(), testing::StartsWith("gcd("));
  must(
      "grader record numbers --name by-hand --group digits --call 'digit_sum(55)' </dev/null; grader "
      "generate numbers --count 8 --out numbers/more.yaml");
  EXPECT_THAT(read("numbers/recorded.yaml"), HasSubstr("returns: 10"));
  EXPECT_EQ(check("numbers numbers/class/ada-example")["score"], 100);
  must("sed -i 's/b == 0 ? a/b == 0 ? -a/' numbers/solution.cpp; grader update numbers");
  EXPECT_THAT(read("numbers/suite.yaml"), HasSubstr("returns: -6}"));
}

TEST_F(Functions, AuditListsOnlyTheFunctionsThatNoCaseReaches) {
  write("model.c",
        "int a(int n) {\n  return n;\n}\nint b(int n) {\n  return n;\n}\nint c(int n) {\n  return n;\n}\n");
  write("suite.yaml", "reference: model.c\ncases: [{name: a, call: a(1)}, {name: c, call: c(1)}]");
  const Json audit = shell("grader audit suite.yaml --format json").json();
  std::vector<int> lines;
  for (const Json& each : audit["unreached"]) lines.push_back(each["line"]);
  EXPECT_THAT(lines, ElementsAre(4, 5));
}

TEST_F(Functions, ProvidedFilesReachEveryLanguage) {
  write("given/data.txt", "7");
  write("given/run.py", "import work\nprint(work.scaled(int(open('data.txt').read())))\n");
  write("given/Run.java",
        "public class Run { public static void main(String[] a) { System.out.println(Work.scaled(7)); } }");
  write("given/run.cpp",
        "#include <cstdio>\n#include \"work.h\"\nint main() { printf(\"%d\\n\", scaled(7)); }");
  write("suite.yaml",
        "provided: [given]\nsubmission: work.h\ngroups: [{name: g, constants: {N: 3}, cases: [{name: a, "
        "stdout: \"21\\n\"}]}]");
  write("work.py", "N: int = 2\ndef scaled(n): return n * N\n");
  write("Work.java",
        "class Work { static final int N = 2; static int scaled(int n) { return n * N; } public static void "
        "main(String[] a) {} }");
  write("work.h", "#define N (1 + 1)\nint scaled(int n) { return n * N; }");
  for (const std::string file : {"work.py", "Work.java", "work.h"})
    EXPECT_EQ(verdicts("suite.yaml " + file), "pass") << report("suite.yaml " + file);
}

TEST_F(Functions, SampleRunsAreImportedWithTheReferencesHelp) {
  write("model.py", "while (n := int(input('Number? '))):\n  print('Twice:', 2 * n)\nprint('Bye')\n");
  write("runs.txt",
        "Sample run 1\r\n\r\nNumber? 4↵\r\nTwice:  8\r\nNumber? 0\r\nBye\r\n\r\nSample run 2\r\nNumber? "
        "0\r\nBye\r\nHand it in by Friday.\r\n");
  must("grader import runs.txt --reference model.py --out lab");
  EXPECT_THAT(read("lab/suite.yaml"),
              testing::AllOf(HasSubstr("Number? <<4>>\n      Twice: 8\n"), HasSubstr("runs-2")));
  write("bad.txt", "Number? 4\nTwice: 9\n");
  EXPECT_THAT(shell("grader record lab --from bad.txt").errors,
              HasSubstr("bad.txt:2: the reference prints \"Twice: 8\""));
}

}  // namespace
}  // namespace grader::test
