#include "support/workspace.hpp"

namespace grader::test {
namespace {

class HowItEnds : public Workspace {
 protected:
  void SetUp() override { one_case(R"(transcript: "N? <<4>>\n8\n")"); }

  // Writes a.py and A.java, each of which answers and then goes on like this.
  void then(const std::string& python, const std::string& java) const {
    write("a.py", "import sys, time\nprint(2 * int(input('N? ')))\n" + python);
    write("A.java",
          "class A { public static void main(String[] a) throws Exception { var in = new "
          "java.util.Scanner(System.in);\n"
          "System.out.print(\"N? \"); System.out.println(2 * Integer.parseInt(in.nextLine()));\n" +
              java + "} }");
  }
};

TEST_F(HowItEnds, AnUncaughtExceptionIsACrashInEveryLanguageAtItsLine) {
  then("[][4]", "a[4] = null;");
  for (const std::string file : {"a.py", "A.java"}) {
    const Json result = check("suite.yaml " + file);
    EXPECT_EQ(result["cases"][0]["verdict"], "crash") << file;
    EXPECT_EQ(result["mistakes"][0]["source"]["line"], 3) << file;
  }
  EXPECT_EQ(verdict("suite.yaml -- python3 a.py"), "crash");
  one_case(R"(exit: 1, transcript: "N? <<4>>\n8\n")");
  EXPECT_EQ(verdict("suite.yaml a.py"), "pass");
}

TEST_F(HowItEnds, AnExceptionThatIsCaughtOrThatTheReferenceRaisesTooIsNoCrash) {
  then("import traceback\ntry: [][4]\nexcept IndexError: traceback.print_exc(); sys.exit(1)",
       "try { a[4] = null; } catch (Exception e) { e.printStackTrace(); System.exit(1); }");
  EXPECT_EQ(verdict("suite.yaml a.py"), "pass");
  EXPECT_EQ(verdict("suite.yaml A.java"), "pass");
  then("raise ValueError", "");
  must("cp a.py model.py; echo 'reference: model.py' >>suite.yaml");
  EXPECT_EQ(verdict("suite.yaml a.py"), "pass");
}

TEST_F(HowItEnds, PausesAndAWaitForEnterAreForgivenWithoutAWord) {
  then("time.sleep(20); input()", "Thread.sleep(20000); in.nextLine();");
  program(
      R"(int n; cout << "N? "; cin >> n; sleep(9); this_thread::sleep_for(9s); for (int i = 0; i < 900; ++i) usleep(10000); cout << 2 * n << endl; cin.ignore(); cin.get();)",
      "#include <thread>");
  for (const std::string file : {"a.py", "A.java", "main.cpp"})
    EXPECT_EQ(shell("grader check suite.yaml " + file).report(), file + ": the case passes. Score: 1/1.\n");
}

TEST_F(HowItEnds, AReadTooManyBeforeTheAnswerIsNotedWithItsLine) {
  program(R"(int n; printf("N? "); scanf("%d\n", &n); printf("%d\n", 2 * n);)");
  EXPECT_THAT(check()["notes"].dump(), testing::ContainsRegex("waits for one more line.*main.cpp:7"));
  program(
      R"(int n, sum = 0; printf("N? "); while (scanf("%d", &n) == 1) sum += 2 * n; printf("%d\n", sum);)");
  EXPECT_THAT(check()["notes"], IsEmpty());
}

TEST_F(HowItEnds, PausesAreRealForAProgramThatPollsOrHasAChild) {
  one_case(R"(input: [x], stdout: "in time\n", limits: {wall: 60s})");
  for (const std::string ready : {"select.select([0], [], [], 0)[0]", "child.poll() is not None"}) {
    write("a.py",
          fmt::format(
              "import select, subprocess, time\n{}\nfor _ in range(100):\n"
              "    if {}:\n        print('in time')\n        break\n    time.sleep(0.2)\n",
              ready[0] == 'c'
                  ? "child = subprocess.Popen(['python3', '-c', 'import select; select.poll().poll(300)'])"
                  : "",
              ready));
    EXPECT_EQ(verdict("suite.yaml a.py"), "pass") << ready;
  }
}

// The program waits for a file that appears only once the grader has been continued.
TEST_F(HowItEnds, ASuspendedBatchBlamesNobody) {
  const std::string name = path().parent_path().filename().string().substr(4);
  write("class/ada.c", fmt::format(R"(#include <poll.h>
    #include <stdio.h>
    #include <sys/prctl.h>
    #include <unistd.h>
    int main(void) {{ prctl(PR_SET_NAME, "{}"); for (int i = 0; i < 2000 && access("{}", F_OK) != 0; ++i) poll(0, 0, 10); puts("ok"); }})",
                                   name, path("go").native()));
  one_case(R"(stdout: "ok\n", limits: {wall: 2s})");
  must(
      fmt::format("set -m; grader batch suite.yaml class --out marks & for _ in $(seq 3000); do pgrep -x -- "
                  "{0} && break; sleep 0.01; done\n"
                  "kill -STOP $!; sleep 3; touch go; kill -CONT $!; wait -f $!",
                  name));
  EXPECT_EQ(Json::parse(read("marks/results.json"))["submissions"][0]["score"], 1);
}

}  // namespace
}  // namespace grader::test
