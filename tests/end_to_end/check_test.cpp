#include "support/workspace.hpp"

namespace grader::test {
namespace {

using Check = Workspace;

constexpr auto greeting = R"(transcript: "Name? <<Ada>>\nAge? <<7>>\nHi, Ada 7\n")";

TEST_F(Check, EachReferencePassesItsSuiteAsSourceAndAsAProgram) {
  for (const std::string task : {"hilo", "range-guess", "guess-1000"}) {
    EXPECT_EQ(shell("grader check " + task + " $PROJECT/reference/" + task + ".cpp").status, 0) << task;
    EXPECT_EQ(shell("grader check " + task + " $(which " + task + ")").status, 0) << task;
  }
}

TEST_F(Check, TheHiloProgramRepeatsTheSampleRunByHand) {
  EXPECT_THAT(shell("printf '%s\\n' 3 3 69 52 76 | hilo").out,
              testing::EndsWith("Player 3 loses 0 time(s).\nOverall winner(s):\nPlayer 2\nPlayer 3\n"));
  EXPECT_EQ(shell("echo x | hilo").out, "How many players (2-4)? ");
}

TEST_F(Check, AMissingSpaceGetsAShortReportThatPointsAtIt) {
  write("hilo.cpp", edited(reference("hilo"), "games? \"", "games?\""));
  const Finished ran = shell("grader check hilo hilo.cpp --case 't*-players'");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.report(), R"(hilo.cpp: 0 of 5 cases pass. Score: 0/5.
1 thing to fix: a missing space at line 33 (all 5 cases).

A space is missing after "How many games?".
  In case two-players, with typed input <<like this>>:
              How many players (2-4)? <<2>>
    expected  How many games?·<<2>>
    actual    How many games?<<2>>
                             ^
  Printed by hilo.cpp:33:  cout << "How many games?";
  Run this case again: grader check hilo hilo.cpp --case two-players
)");
}

TEST_F(Check, ACorrectProgramPassesHoweverItDoesInputAndOutput) {
  one_case(greeting);
  const std::string by_bytes =
      "string line() { string s; char c; while (read(0, &c, 1) == 1 && c != '\\n') s += c; return s; }";
  for (
      const char* body : {
          R"(char n[9]; int a; printf("Name? "); scanf("%8s", n); printf("Age? "); scanf("%d", &a); printf("Hi, %s %d\n", n, a);)",
          R"(ios::sync_with_stdio(false); string n, a; cout << "Name? "; getline(cin, n); cout << "Age? "; cin >> a; cout << "Hi, " << n << ' ' << a << '\n';)",
          R"(printf("Name? "); string n = line(); cout << "Age? "; string a = line(); cout << "Hi, " + n + " " + a + "\n"; getchar(); cin.get();)",
      }) {
    program(body, by_bytes);
    EXPECT_EQ(verdict(), "pass") << body;
    must("g++ main.cpp -o built");
    EXPECT_EQ(verdict("suite.yaml built"), "pass") << body;
    EXPECT_EQ(shell("deny listener grader check suite.yaml main.cpp").status, 0) << body;
  }
}

TEST_F(Check, OtherRuntimesPassToo) {
  one_case(greeting);
  write("a.py", "n = input('Name? ')\na = input('Age? ')\nprint('Hi,', n, a)\n");
  write("a.sh", "printf 'Name? '; read n; printf 'Age? '; read a; echo \"Hi, $n $a\"; read more\n");
  write("a.pl",
        R"(print "Name? "; chomp($n = <STDIN>); print "Age? "; chomp($a = <STDIN>); print "Hi, $n $a\n";)");
  write("poll.c", R"(#include <poll.h>
    #include <stdio.h>
    #include <unistd.h>
    char t[2][9];
    void ask(const char* p, char* to) { struct pollfd w = {dup(0), POLLIN}; fputs(p, stdout); fflush(stdout); poll(&w, 1, -1); to[read(w.fd, to, 8) - 1] = 0; }
    int main() { ask("Name? ", t[0]); ask("Age? ", t[1]); printf("Hi, %s %s\n", t[0], t[1]); })");
  write(
      "plain.c",
      "#include <stdio.h>\n"
      R"(int main() { char n[9]; int a; printf("Name? "); scanf("%8s", n); printf("Age? "); scanf("%d", &a); printf("Hi, %s %d\n", n, a); })");
  must("gcc -static plain.c -o static");
  for (const std::string candidate : {"a.py", "-- python3 a.py", "-- sh -c 'python3 ./a.py'", "-- sh a.sh",
                                      "-- perl a.pl", "poll.c", "static"}) {
    EXPECT_EQ(verdict("suite.yaml " + candidate), "pass") << candidate;
    EXPECT_EQ(shell("deny listener grader check suite.yaml " + candidate).status, 0) << candidate;
  }
}

TEST_F(Check, HiloPassesInEachLanguage) {
  for (const std::string file : {"hilo.c", "hilo.py", "Hilo.java"}) {
    const Json result = check("hilo --case 'sample*' $PROJECT/tests/programs/" + file);
    EXPECT_EQ(result["score"], 2) << result;
    EXPECT_EQ(result["rules"][0]["passed"], true) << result;
  }
}

TEST_F(Check, ReadingBeforePromptingFailsOnOrderWithOrWithoutTheListener) {
  one_case(greeting);
  program(R"(string n, a; cin >> n; cout << "Name? Age? "; cin >> a; cout << "Hi, Ada 7\n";)");
  EXPECT_EQ(check()["cases"][0]["divergence"]["cause"], "order");
  EXPECT_EQ(shell("deny listener grader check suite.yaml main.cpp --format json")
                .json()["cases"][0]["divergence"]["cause"],
            "order");
}

TEST_F(Check, SuppliesEachRandAndTheClock) {
  program("srand(atoll(argv[1])); cout << rand() << ' ' << RAND_MAX << ' ' << time(0);");
  write("suite.yaml", R"(clock: 99
cases:
  - {name: a, rand: msvc, args: [42], stdout: 175 32767 99}
  - {name: b, rand: glibc, args: [4294967295], stdout: 254925627 2147483647 99}
  - {name: c, rand: apple, args: [0], stdout: 520932930 2147483647 99}
  - {name: d, rand: musl, args: [0], stdout: 2049033599 2147483647 99}
  - {name: e, rand: [7], clock: 5, args: [1], stdout: 7 2147483647 5}
)");
  EXPECT_EQ(check()["score"], 5);
}

TEST_F(Check, APauseKeepsTheSeedButALoopThatWaitsForTheTimeEnds) {
  write("suite.yaml", "clock: 99\ncases: [{name: a, stdout: '99 2 1 0 over'}]");
  program(
      R"(Sleep(2000); const time_t start = time(0); Sleep(2000); cout << start << ' ' << difftime(time(0), start);
    srand(99); const int first = rand();
    for (int i = 0; i < 2; ++i) { srand(time(0)); cout << ' ' << (rand() == first); Sleep(1000); }
    while (time(0) - start < 60) Sleep(100);
    const time_t later = time(0); while (time(0) == later) usleep(100000); cout << " over";)",
      "#include <windows.h>");
  EXPECT_EQ(verdict(), "pass") << check();
}

TEST_F(Check, OnlyARealUseOfAnotherGeneratorWithholdsAVerdict) {
  one_case("rand: msvc, stdout: x");
  write("a.py", "import random\nrandom_number = 4\nprint('hello')");
  EXPECT_EQ(verdict("suite.yaml a.py"), "wrong-output");
  write("a.py", "from random import randint\nprint(randint(1, 6))");
  EXPECT_EQ(verdict("suite.yaml a.py"), "not-run");
}

TEST_F(Check, SaysSoWhenRandCannotBeSupplied) {
  must("g++ -static $PROJECT/reference/hilo.cpp -o static");
  const Finished ran = shell("grader check hilo static --case sample-run-1 --format json");
  EXPECT_EQ(ran.status, 2);
  EXPECT_EQ(ran.json()["cases"][0]["verdict"], "not-run");
  EXPECT_THAT(ran.errors, HasSubstr("statically linked"));
}

TEST_F(Check, RandomEnginesRepeat) {
  program(
      "cout << random_device()() << ' ' << chrono::steady_clock::now().time_since_epoch().count() << ' ' << "
      "chrono::system_clock::now().time_since_epoch().count();",
      "#include <chrono>\n#include <random>");
  one_case("stdout: x");
  EXPECT_EQ(check()["cases"], check()["cases"]);
}

TEST_F(Check, CasesTakeTheirDialogueFromTheReference) {
  write("model.cpp", reference("hilo"));
  write("suite.yaml", "reference: model.cpp\nrand: msvc\ncases: [{name: a, input: [2, 2, 52, 46]}]");
  write("main.cpp", edited(reference("hilo"), "Boom!", "Bang!"));
  EXPECT_EQ(verdict("suite.yaml model.cpp"), "pass");
  EXPECT_EQ(check()["cases"][0]["divergence"]["offset"], 82);
}

TEST_F(Check, ArgumentsFilesAndExitStatus) {
  program(R"(string s; ifstream(argv[1]) >> s; ofstream("out.txt") << s << "!"; return 3;)",
          "#include <fstream>");
  const std::string given = "stdout: '', args: [in.txt], files: {in.txt: hey}, ";
  one_case(given + "expect-files: {out.txt: hey!}, exit: 3");
  EXPECT_EQ(verdict(), "pass");
  one_case(given + "exit: 0");
  EXPECT_EQ(verdict(), "wrong-exit");
  one_case(given + "expect-files: {out.txt: hey.}");
  EXPECT_EQ(check()["cases"][0]["divergence"]["file"], "out.txt");
}

TEST_F(Check, HiddenCasesShowNothingInAnyFormat) {
  write("suite.yaml", "cases: [{name: h, hidden: true, hint: CANARY, input: [CANARY], stdout: CANARY!}]");
  program("string s; cin >> s; cout << s << flush; cerr << s; abort();");
  for (const std::string format : {"text --verbose", "json", "junit", "tap", "github", "gradescope"}) {
    const Finished ran = shell("grader check suite.yaml main.cpp --format " + format);
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.out + ran.errors, Not(HasSubstr("CANARY"))) << format;
  }
}

TEST_F(Check, ABuildErrorShowsTheCompilersMessage) {
  one_case("stdout: x");
  program("int x = ;");
  const Finished ran = shell("grader check suite.yaml main.cpp --verbose");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("main.cpp:7:9: error: expected primary-expression"));
  EXPECT_EQ(verdict(), "not-run");
}

TEST_F(Check, ATracebackNamesOnlyTheStudentsFile) {
  one_case("stdout: x");
  write("main.py", "1 / 0");
  EXPECT_THAT(check("suite.yaml main.py")["cases"][0]["stderr"].get<std::string>(),
              HasSubstr("File \"main.py\", line 1"));
}

TEST_F(Check, TakesSeveralFilesAFolderAndAwkwardPaths) {
  one_case("stdout: '42'");
  write("it's 開 a/-main.cpp",
        "#include <cstdio>\n#include \"two.h\"\nint main() { printf(\"%d\", two()); }");
  write("it's 開 a/two.h", "int two();");
  write("it's 開 a/two.cpp", "int two() { return 42; }");
  EXPECT_EQ(verdict("suite.yaml it*"), "pass");
  write("whole.cpp",
        "#include \"it's 開 a/two.cpp\"\n#include <cstdio>\nint main() { printf(\"%d\", two()); }");
  EXPECT_EQ(verdict("suite.yaml whole.cpp"), "pass");
  EXPECT_EQ(shell("cd it*; grader check ../suite.yaml -main.cpp two.cpp").status, 0);
}

TEST_F(Check, MistakesOfTheUserAreExitTwoWithARemedy) {
  write("a.exe", std::string("MZ\x90\0\3", 5));
  write("mac", "\xCF\xFA\xED\xFE....");
  write("empty", "");
  write("empty.yaml", "");
  write("crlf", "#!/bin/sh\r\n");
  must("cp $(which hilo) locked; chmod -x locked; chmod +x crlf");
  for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{

           {"check hillo a.cpp", "did you mean \"hilo\"?"},

           {"check hilo a.cpp", "No such file"},
           {"check hilo a.exe", "built for Windows"},
           {"check hilo mac", "built for macOS"},
           {"check hilo empty", "is empty"},
           {"check hilo -- python3 a.py", "no such file"},
           {"check hilo ./crlf", "CRLF"},
           {"check hilo locked", "chmod +x"},
           {"check hilo locked --case zzz", "no case matches"},
           {"check empty.yaml locked", "empty.yaml:1: the suite has no cases"}}) {
    const Finished ran = shell("grader " + arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_THAT(ran.errors, HasSubstr(words));
  }
}

TEST_F(Check, ColourIsOnlyForATerminal) {
  const std::string command =
      " TERM=xterm script -qec 'grader check range-guess $(which range-guess)' /dev/null";
  EXPECT_THAT(shell("NO_COLOR=" + command).out, HasSubstr("\x1b[32m"));
  EXPECT_THAT(shell("NO_COLOR=1" + command).out, Not(HasSubstr("\x1b")));
}

TEST_F(Check, ASlowCheckShowsProgressOnlyAtATerminal) {
  one_case("stdout: ''");
  const std::string command = "grader check suite.yaml -- timeout 2.1 tail -f /dev/null";
  EXPECT_THAT(shell("script -qec '" + command + "' /dev/null").out, HasSubstr("Running cases ["));
  EXPECT_EQ(shell(command).errors, "");
}

TEST_F(Check, ASlowCheckNamesTheFirstShownCaseToRunOutOfTime) {
  write("suite.yaml", R"(limits: {time: 200ms}
cases:
  - {name: secret, stdout: a, hidden: true}
  - {name: first, stdout: a}
  - {name: second, stdout: a}
  - {name: third, stdout: a}
)");
  const std::string seen =
      shell("script -qec 'grader check suite.yaml -j 1 -- timeout 20 tail -f /dev/null' /dev/null").out;
  EXPECT_THAT(
      seen,
      HasSubstr(
          "press Ctrl-C and run: grader check suite.yaml --case first -- timeout 20 tail -f /dev/null"));
  EXPECT_EQ(seen.find("Ctrl-C"), seen.rfind("Ctrl-C"));
}

TEST_F(Check, AFloodAfterTheRightOutputGetsItsFix) {
  write("hilo.cpp", replace_all(read_file(project_folder() + "/reference/hilo.cpp"), "  return 0;",
                                "  for (int extra = 0; extra <= 0; extra--) cout << extra % 1;"));
  EXPECT_THAT(shell("grader check hilo hilo.cpp --case 'sample-*'").out,
              HasSubstr("Check the comparison `extra <= 0`. One small change here makes all 2 cases pass."));
}

TEST_F(Check, WatchRunsAgainOnEachSave) {
  one_case("stdout: b");
  write("a.py", "print('a', end='')");
  const Finished ran = shell(R"sh(timeout 60 grader check suite.yaml a.py --watch >log 2>&1 &
    await() { for _ in $(seq 500); do grep -q "$1" log && break; sleep 0.1; done; }
    await Watching; echo "print('b', end='')" >a.py; await 'case passes'; kill $!; cat log)sh");
  EXPECT_THAT(ran.out, testing::ContainsRegex("0 of 1 cases pass.*the case passes"));
}

}  // namespace
}  // namespace grader::test
