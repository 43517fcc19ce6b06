// A server for many cases, and the proof that a loop is endless, must change nothing but the time.

#include <set>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Shortcuts : public Workspace {
 protected:
  // The first of a program's runs has a launch of its own, so the others are the ones that a server makes.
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
