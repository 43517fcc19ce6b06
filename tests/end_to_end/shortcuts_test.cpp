// A server for many cases, and the proof that a loop is endless, must change nothing but the time.

#include <set>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Shortcuts : public Workspace {
 protected:
  void five_cases(const std::string& keys, const std::string& settings = "") const {
    std::string suite = "help: none\n" + settings + "\ncases:\n";
    for (int i = 0; i < 5; ++i) suite += fmt::format("  - {{name: c{}, {}}}\n", i, keys);
    write("suite.yaml", suite);
  }

  [[nodiscard]] std::string verdicts_both_ways(const std::string& file) const {
    const Json result = check_both_ways("suite.yaml -j1 " + file);
    EXPECT_EQ(result["build"]["ok"], true) << result["build"];
    std::set<std::string> verdicts;
    for (const Json& each : result["cases"]) verdicts.insert(each["verdict"].get<std::string>());
    return join(Strings(verdicts.begin(), verdicts.end()), " ");
  }

  [[nodiscard]] std::string in_c(const std::string& body, const std::string& before = "") const {
    write("main.c", fmt::format("#include <{}.h>\n{}\nint main(void) {{\n{}\n}}\n",
                                join(words_of("signal stdio stdlib time unistd sys/wait"), ".h>\n#include <"),
                                before, body));
    return verdicts_both_ways("main.c");
  }

  [[nodiscard]] std::string in_python(const std::string& text) const {
    write("main.py", text + "\n");
    return verdicts_both_ways("main.py");
  }

  [[nodiscard]] std::string in_java(const std::string& body, const std::string& members = "") const {
    write("Main.java",
          fmt::format("import java.util.*;\npublic class Main {{\n{}\npublic static void main(String[] a) "
                      "throws Exception {{\n{}\n}}\n}}\n",
                      members, body));
    return verdicts_both_ways("Main.java");
  }
};

TEST_F(Shortcuts, AForkKeepsNothingOfTheCaseBefore) {
  five_cases("input: ['4'], stdout: '1 4 0 41'", "rand: msvc");
  EXPECT_EQ(
      in_c(R"(int n; scanf("%d", &n); printf("%d %d %d %d", ++runs, n, access("left", F_OK) == 0, rand());
                    fopen("left", "w");)",
           "int runs;"),
      "pass");
  five_cases("stdout: '1'");
  EXPECT_EQ(in_python("import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(math.runs, end='')"),
            "pass");
}

// Each hook counts in a page that forks would share, if it ran before the fork.
TEST_F(Shortcuts, NoCodeOfAProgramsRunsInItsServer) {
  five_cases("stdout: '1'");
  const std::string sharing =
      "#include <sys/mman.h>\nint* runs;\nvoid share(void) { if (!runs) runs = mmap(0, 4, 3, "
      "MAP_SHARED | MAP_ANONYMOUS, -1, 0); }\n";
  for (const char* hook : {"__attribute__((constructor(101))) void early(void) { share(); }",
                           R"(__attribute__((section(".preinit_array"))) void (*early)(void) = share;)",
                           "void* pick(void) { share(); return share; }\nstatic void picked(void) "
                           R"(__attribute__((ifunc("pick"))); void later(void) { picked(); })",
                           "pid_t fork(void) { share(); return syscall(57); }"})
    EXPECT_EQ(in_c(R"(share(); printf("%d", ++*runs);)", sharing + hook), "pass") << hook;
}

TEST_F(Shortcuts, AProgramThatForksOrSignalsIsRunAsEver) {
  five_cases("stdout: 'ab'");
  EXPECT_EQ(in_c(R"(if (fork() == 0) return printf("a"); wait(0); printf("b");)"), "pass");
  EXPECT_EQ(in_c(R"(printf("%c", kill(getppid(), SIGSTOP) < 0 ? 'a' : 'x'); printf("b");)"), "pass");
  EXPECT_EQ(in_c(R"(printf("ab"); abort();)"), "crash");
  EXPECT_EQ(
      in_python("import threading\nthreading.Thread(target=print, args=['ab'], kwargs={'end': ''}).start()"),
      "pass");
}

TEST_F(Shortcuts, PythonEndsAsEver) {
  five_cases("stdout: 'ab', exit: 3");
  EXPECT_EQ(in_python("print('ab', end='')\nexit(3)"), "pass");
  five_cases("stdout: 'ab', exit: 0");
  EXPECT_EQ(in_python("class A:\n  def __del__(self): print('b', end='')\nkept = A()\nprint('a', end='')"),
            "pass");
  EXPECT_EQ(in_python("import atexit\natexit.register(print, 'ab', end='')"), "pass");
  EXPECT_EQ(in_python("print('ab', end='')\n1 / 0"), "crash");
  five_cases("stdout: '', expect-files: {out.txt: 'ab'}");
  EXPECT_EQ(
      in_python("def text(): return 'ab'\nnever_closed = open('out.txt', 'w')\nnever_closed.write(text())"),
      "pass");
}

TEST_F(Shortcuts, PythonBeginsAsEver) {
  five_cases("stdout: 'None None 999'");
  EXPECT_EQ(
      in_python("import sys\ndef depth(n):\n  try: return depth(n + 1)\n  except RecursionError: return n\n"
                "print(sys.gettrace(), sys._getframe().f_back, depth(1), end='')"),
      "pass");
  // The compiler warns of this, in each run.
  EXPECT_EQ(in_python("n = 1\nprint(n is 1)\n1 / 0"), "crash");
}

TEST_F(Shortcuts, AHuntFindsTheSameEitherWay) {
  write("model.py", "n = int(input('N? '))\nprint(2 * n)\n");
  write("suite.yaml", "reference: model.py\ncases: [{name: a, input: ['3']}, {name: b, input: ['25']}]");
  write("main.py", "n = int(input('N? '))\nprint(2 * n if n in (3, 25) else 0)\n");
  const std::string hunt = "grader hunt suite.yaml main.py --tries 30 -j1 --format json";
  const Finished fast = shell(hunt);
  EXPECT_EQ(fast.status, 1);
  EXPECT_EQ(fast.out, shell(hunt + " --plain").out);
}

TEST_F(Shortcuts, JavaKeepsNothingOfTheCaseBeforeAndEndsAsEver) {
  five_cases("input: ['4'], stdout: '1 4 é', exit: 3");
  EXPECT_EQ(
      in_java(R"(Scanner in = new Scanner(System.in); System.out.print(++runs + " " + in.nextInt() + " é");
                       in.close(); try { System.exit(3); } finally { System.out.print("!"); })",
              "static int runs;"),
      "pass");
  five_cases("stdout: 'null 1.5'");
  EXPECT_EQ(
      in_java(
          R"(System.out.printf("%s %.1f", System.getProperty("left"), 1.5); System.setProperty("left", "x");
                       Locale.setDefault(Locale.GERMANY);)"),
      "pass");
  EXPECT_EQ(in_java("System.out.print(new Scanner(System.in).nextInt());"), "crash");
  EXPECT_EQ(in_java(R"(System.out.print(new int[1] + "is the list");)"), "wrong-output");
  EXPECT_EQ(in_java("Set<int[]> all = new HashSet<>(); for (int i = 0; i < 6; ++i) all.add(new int[] {i}); "
                    "for (int[] each : all) System.out.print(each[0]);"),
            "wrong-output");
}

TEST_F(Shortcuts, ACasesOwnCodeMayOrderByHashesToo) {
  five_cases(
      "stdout: x, code: 'Set<int[]> all = new HashSet<>(); for (int i = 0; i < 9; ++i) all.add(new int[] "
      "{i}); "
      "for (int[] each : all) System.out.print(each[0]);'");
  EXPECT_EQ(in_java(""), "wrong-output");
}

TEST_F(Shortcuts, JavacKeepsNothingOfTheProgramBefore) {
  write("suite.yaml", "help: none\ncases: [{name: one, stdout: '1'}]");
  const std::string main =
      "public class Main { public static void main(String[] a) { System.out.print(Part.N); } }\n";
  write("class/ada/Main.java", main + "class Part { static final int N = 1; }\n");
  write("class/bo/Main.java", main);
  write("class/cy/Main.java", main + "class Part { static final int N = 2; }\n");
  must("grader batch suite.yaml class --out marks -j1 --no-fixes");
  const Json marks = Json::parse(read("marks/results.json"))["submissions"];
  EXPECT_EQ(marks[0]["score"], 1);
  EXPECT_EQ(marks[1]["build"]["ok"], false);
  EXPECT_EQ(marks[2]["cases"][0]["verdict"], "wrong-output");
  write("class/bo/Main.java", main + "// é\nclass Bo { int größe = \"\"; }\n");
  EXPECT_THAT(check_both_ways("suite.yaml class/bo")["build"].dump(), HasSubstr("größe"));
}

TEST_F(Shortcuts, AnEndlessLoopGetsTheVerdictOfItsLimit) {
  five_cases(R"(stdout: "ok\n")", "limits: {time: 500ms, output: 100KB}");
  EXPECT_EQ(in_c(R"(puts("ok"); for (;;) {})"), "time-limit");
  EXPECT_EQ(in_c(R"(puts("no, that is wrong"); for (;;) {})"), "wrong-output");
  EXPECT_EQ(in_c(R"(for (;;) puts("ok");)"), "output-limit");
  EXPECT_EQ(in_python("print('ok')\nwhile True: pass"), "time-limit");
}

// Waiting out these limits would take far longer than the test may.
TEST_F(Shortcuts, ALoopWhoseStateRepeatsIsNotWaitedFor) {
#if !defined(__x86_64__)
  GTEST_SKIP() << "the proof needs x86-64";
#endif
  five_cases(R"(stdout: "ok\n")", "limits: {time: 600s}");
  write("main.c",
        "#include <stdio.h>\nint main(void) { int n; puts(\"ok\"); while (scanf(\"%d\", &n) != 1) {} }");
  write("main.py", "print('ok')\nwhile True: pass\n");
  write("reads.c",
        "#include <stdio.h>\nint main(void) { puts(\"ok\"); while (getchar() != 'q') clearerr(stdin); }");
  for (const std::string file : {"main.c", "main.py", "reads.c"})
    EXPECT_EQ(
        shell("timeout 120 grader check suite.yaml --format json " + file).json()["cases"][4]["verdict"],
        "time-limit");
}

TEST_F(Shortcuts, ALoopThatOnlyCountsIsNotWaitedFor) {
#if !defined(__x86_64__)
  GTEST_SKIP() << "the proof needs x86-64";
#endif
  five_cases(R"(input: [7, 0], stdout: "ok\n")", "limits: {time: 600s}");
  write("main.cpp", R"(#include <iostream>
    double price(int n) { return n > 5 ? n * 1.5 : n / 2; }
    int main() { std::string word; std::cin >> word; int count = 0, most = 0, n = 7; double total = 0;
      while (word != "0" && n != 0) { ++count; total += price(n); if (n > most) most = n; } })");
  write("main.py",
        "def price(n):\n  return n * 1.5 if n > 5 else n // 2\nword = input()\ncount = total = most = 0\n"
        "while word.strip() != '0':\n  count = count + 1\n  total += price(int(word))\n  most = max(most, "
        "int(word))\n");
  write("inner.py", "def main():\n  n, count = int(input()), 0\n  while n > 0:\n    count += 1\nmain()\n");
  write("Main.java", R"(public class Main {
    static int count;
    static double price(int n) { if (n > 5) return n * 1.5; return n / 2; }
    public static void main(String[] a) { String word = new java.util.Scanner(System.in).nextLine(); double total = 0;
      while (!word.equals("0")) { ++count; total += price(Integer.parseInt(word)); if (total > 9) total = 0; } } })");
  for (const std::string file : {"main.cpp", "main.py", "inner.py", "Main.java"}) {
    const Finished run = shell("timeout 120 grader check suite.yaml --format json " + file);
    ASSERT_EQ(run.status, 1) << file;
    EXPECT_EQ(run.json()["cases"][4]["verdict"], "time-limit") << file;
  }
}

// In each, the count reaches a branch, a divisor or an index by a side road, and ends the loop.
TEST_F(Shortcuts, ALoopWhoseCountMattersIsWaitedFor) {
  write("suite.yaml", "help: none\nlimits: {time: 20s}\ncases: [{name: a, stdout: \"ok\\n\"}]");
  for (const char* body : {"while (!done) { sum += 0.5; done = sum > 3e7; }",
                           "while (!done) { done = late; late = n >> 25; ++n; }",
                           "while (!done) { bump(&n); done = flags[n / 30000000]; }",
                           "while (strcmp(word, \"b\") != 0) { word[0] = 'a' + (++n >> 23); }"})
    EXPECT_EQ(in_c(fmt::format("int n = 0, done = 0, late = 0, flags[] = {{0, 1}}; double sum = 0; char "
                               "word[] = \"a\"; {} puts(\"ok\");",
                               body),
                   "#include <string.h>\nvoid bump(int* n) { *n += 1; }"),
              "pass")
        << body;
  for (const char* body :
       {"while not done:\n  done = late\n  late = n // 1000000\n  n += 1",
        "def is_over():\n  return n > 1500000\nwhile not is_over():\n  n += 1",
        "try:\n  while True:\n    n += 1\n    late = 1 // (1000000 - n) * 0\nexcept "
        "ZeroDivisionError:\n  pass",
        "class A:\n  def f(self):\n    __i = 0\n    while __i < 3000000:\n      __i += 1\nA().f()",
        "def f(n):\n  file = open('a', 'w')\n  file.write('a')\n  while n < 3000000:\n    n += 1\n  file = "
        "open('a')\n  assert file.read()\nf(0)",
        "left = iter(range(1500000, -1, -1))\nwhile min(next(left), 1):\n  n += 1"})
    EXPECT_EQ(in_python(fmt::format("n = done = late = 0\n{}\nprint('ok')", body)), "pass") << body;
  for (const char* body :
       {"while (done == 0) { done = late; late = n >> 20; ++n; }", "while (!isOver()) { ++shared; }",
        "outer: while (n < 10) { while (true) { if (n >= 10) continue outer; n++; } }",
        "try { while (done == 0) { ++n; late = 1 / (1000 - n); } } catch (ArithmeticException e) {}",
        "while (done == 0) { if (n < 0) late = 0; if (late > 9) break; late = ++n; }"})
    EXPECT_EQ(in_java(fmt::format("int n = 0, done = 0, late = 0; {} System.out.println(\"ok\");", body),
                      "static int shared; static boolean isOver() { return shared > 999; }"),
              "pass")
        << body;
}

TEST_F(Shortcuts, ACallKeepsNothingOfTheCallOrTheStudentBefore) {
  write("suite.yaml",
        "help: none\ncases:\n  - {name: a, call: 'next(1)', returns: 1}\n  - {name: b, call: 'next(2)', "
        "returns: 2}\n"
        "  - {name: c, call: 'next(-1)', raises: IllegalArgumentException}\n  - {name: d, call: 'next(3)', "
        "returns: 3}\n");
  write("main.py",
        "class IllegalArgumentException(Exception): pass\nseen = []\ndef next(n):\n  if n < 0: raise "
        "IllegalArgumentException()\n  seen.append(n)\n  return sum(seen)\n");
  EXPECT_EQ(verdicts_both_ways("main.py"), "pass");
  const std::string java =
      "class Main { static int sum; static int next(int n) { if (n < 0) throw new "
      "IllegalArgumentException(); return sum += n; } }";
  write("class/ada/Main.java", java);
  EXPECT_EQ(verdicts_both_ways("class/ada"), "pass");
  write("class/bo/Main.java", replace_all(java, "int sum;", "int sum = 1;"));
  write("class/cy/Main.java", java + "\n");
  must("grader batch suite.yaml class --out marks -j1 --no-fixes");
  const Json marks = Json::parse(read("marks/results.json"))["submissions"];
  EXPECT_EQ(Json({marks[0]["score"], marks[1]["score"], marks[2]["score"]}), Json({4, 1, 4}));
}

TEST_F(Shortcuts, AFileMayHaveTheNameOfAModuleThatTheLibraryLooksFor) {
  five_cases("call: 'speed(9)', returns: 18");
  write("typing.py",
        "from dataclasses import dataclass\n@dataclass\nclass Run:\n  words: int\ndef speed(n): return 2 * "
        "Run(n).words\n");
  EXPECT_EQ(verdicts_both_ways("typing.py"), "pass");
}

TEST_F(Shortcuts, TheVerdictComesBeforeTheSearchForItsCause) {
  write("suite.yaml",
        "cases: [{name: two, input: [2], stdout: \"4\\n\"}, {name: five, input: [5], stdout: \"10\\n\"}]");
  write("class/ada/main.py", "n = int(input())\nprint(n + 2)\n");
  write("class/bo/main.py", "n = int(input())\nprint(n * 2)\n");
  EXPECT_THAT(shell("NO_COLOR=1 script -qec 'grader check suite.yaml class/ada' /dev/null").out,
              testing::ContainsRegex("^Case five fails\\. .*should be 10.*Looking for the cause.*main.py:2"));
  EXPECT_EQ(shell("grader check suite.yaml class/ada").errors, "");
  const Finished run = shell("grader batch suite.yaml class --out marks");
  EXPECT_THAT(
      run.errors,
      HasSubstr(
          "The marks are ready, in marks/grades.csv. Feedback for 1 program will follow.\nExplaining 1/1"));
  EXPECT_THAT(run.out, Not(HasSubstr("last run")));
  EXPECT_THAT(read("marks/feedback/ada.html"), HasSubstr("Look at"));
}

TEST_F(Shortcuts, ASlowLoopThatLooksEndlessStillPasses) {
  five_cases(R"(stdout: "ok\n")", "limits: {time: 10s}");
  EXPECT_EQ(in_c(R"(for (n = 0; n < 50000000; ++n) { for (volatile int i = 0; i < 2; ++i) {} } puts("ok");)",
                 "volatile long n;"),
            "pass");
  EXPECT_EQ(in_c(R"(signal(SIGALRM, ring); ualarm(150000, 0); while (!rung) {} puts("ok");)",
                 "volatile int rung; void ring(int number) { rung = 1; }"),
            "pass");
  EXPECT_EQ(in_python("import time\nend = int(time.monotonic() * 5) + 2\nwhile int(time.monotonic() * 5) < "
                      "end: pass\nprint('ok')"),
            "pass");
  EXPECT_EQ(in_c(R"(for (int i = 0; i < 20000; ++i) puts("ok");)"), "wrong-output");
}

TEST_F(Shortcuts, AnAuditFindsTheSameEitherWay) {
  write("model.c",
        "#include <stdio.h>\nint main(void) {\n  int n = 0;\n  printf(\"N? \");\n  scanf(\"%d\", &n);\n  "
        "while (n > 9) n -= 10;\n  puts(\"\");\n"
        "  printf(\"%d\\n\", n);\n}\n");
  write("suite.yaml",
        "reference: model.c\nignore: [blank-lines]\ncases: [{name: a, input: ['3']}, {name: b, input: "
        "['25']}]");
  const Json fast = shell("grader audit suite.yaml --format json").json();
  EXPECT_EQ(fast, shell("grader audit suite.yaml --format json --plain").json());
  EXPECT_GT(fast["killed"], 5);
  EXPECT_THAT(fast["survivors"], testing::Not(IsEmpty()));
}

// Only some cases enter `rare`, and none enters `never`.
TEST_F(Shortcuts, AMutantIsTriedWhereverItsFunctionRuns) {
  std::string model;
  for (const char* name : {"rare", "never"})
    model += fmt::format(
        "def {}(n):\n    a = n * 3 + 1\n    b = a * 5 - 2\n    c = b * 7 + 4\n    return a + b * 2 - c\n",
        name);
  write("model.py", model + "n = int(input('N? '))\nprint(rare(n) if n > 9 else n)\n");
  must("grader init model.py --out fast >fast.txt; grader init model.py --out plain --plain >plain.txt");
  EXPECT_EQ(lines_of(read("fast.txt")).at(1), lines_of(read("plain.txt")).at(1));
}

TEST_F(Shortcuts, EachProgramOfTheFirstReleasesClassGetsTheSameResult) {
  const std::string folder = "$PROJECT/tests/data/release-1.0/";
  const Strings programs = words_of(shell("ls " + folder + "class/*/*.{c,py,sh}").out);
  EXPECT_EQ(programs.size(), 6);
  for (const std::string& file : programs) {
    const std::string command = "grader check --format json " + folder + "suite " + file;
    EXPECT_EQ(shell(command).out, shell(command + " --plain").out) << file;
  }
}

}  // namespace
}  // namespace grader::test
