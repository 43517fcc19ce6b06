#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Suspects : public Workspace {
 protected:
  // Sums from 1 to n.
  void sums(const std::string& settings = "") const {
    write("suite.yaml", settings + R"(
cases:
  - {name: three, input: [3], stdout: "Sum: 6\n"}
  - {name: none, input: [0], stdout: "Sum: 0\n"}
  - {name: five, input: [5], stdout: "Sum: 15\n"}
  - {name: secret, input: [777], stdout: "Sum: 302253\n", hidden: true}
)");
  }
  void sum_in_cpp(const std::string& start, const std::string& loop) const {
    write("main.cpp", fmt::format("#include <iostream>\nint main() {{\n  int n;\n  {}\n  std::cin >> n;\n  "
                                  "{}\n  std::cout << \"Sum: \" << sum << \"\\n\";\n}}\n",
                                  start, loop));
  }
  [[nodiscard]] Json first(const std::string& arguments = "suite.yaml main.cpp --show-hidden") const {
    return check(arguments)["mistakes"][0];
  }
};

TEST_F(Suspects, TheAssignmentIsNamedAndNotThePrompt) {
  write("hilo.cpp", edited(reference("hilo"), "high = guess - 1;", "high = guess;"));
  const Json mistake = first("hilo hilo.cpp --show-hidden");
  EXPECT_EQ(mistake["source"]["line"], 45);
  EXPECT_EQ(mistake["suspects"][0]["line"], 67);
  EXPECT_THAT(mistake["suspects"][0]["reason"].get<std::string>(),
              HasSubstr("`high` was last set here, to 80"));
  EXPECT_EQ(mistake["fix"], (Json{{"file", "hilo.cpp"},
                                  {"line", 67},
                                  {"before", "      high = guess;"},
                                  {"after", "      high = guess - 1;"}}));
}

TEST_F(Suspects, EachLanguageGetsItsLineAndAFixThatWorks) {
  sums("help: fix");
  for (const auto& [name, source] :
       FileSet{{"main.c",
                "#include <stdio.h>\nint main() { int n, sum = 0; scanf(\"%d\", &n);\n  for (int i = 1; i < "
                "n; i++)\n    sum += i;\n  printf(\"Sum: %d\\n\", sum);\n}\n"},
               {"main.py",
                "n = int(input())\ntotal = 0\nfor i in range(1, n):\n    total += i\nprint('Sum:', total)\n"},
               {"Main.java",
                "public class Main { public static void main(String[] a) {\n  int n = new "
                "java.util.Scanner(System.in).nextInt(), sum = 0;\n"
                "  for (int i = 1; i < n; i++)\n    sum += i;\n  System.out.println(\"Sum: \" + sum);\n  "
                "System.exit(0);\n} }\n"}}) {
    write(name, source);
    const Json mistake = first("suite.yaml " + name);
    ASSERT_EQ(mistake["suspects"][0]["line"], 3) << name;
    write(name, edited(source, mistake["fix"]["before"], mistake["fix"]["after"]));
    EXPECT_EQ(check("suite.yaml " + name)["score"], 4) << name;
  }
}

TEST_F(Suspects, TheSuiteSaysHowMuchAStudentIsTold) {
  sum_in_cpp("int sum = 0;", "for (int i = 1; i < n; i++) sum += i;");
  for (const auto& [help, names_the_line, shows_the_fix] :
       {std::tuple{"none", false, false}, {"line", true, false}, {"fix", true, true}}) {
    sums(fmt::format("help: {}", help));
    must(
        "rm -rf class marks; mkdir -p class/ada; cp main.cpp class/ada; grader batch suite.yaml class --out "
        "marks");
    Strings reports{read("marks/feedback/ada.html")};
    for (const char* format : {"text", "json", "github", "gradescope", "tap", "junit"})
      reports.push_back(shell(fmt::format("grader check suite.yaml main.cpp --format {}", format)).out);
    for (const std::string& report : reports) {
      EXPECT_EQ(contains(report, "Check the comparison"), names_the_line) << report;
      EXPECT_EQ(contains(replace_all(report, "&lt;", "<"), "i <= n"), shows_the_fix) << report;
      EXPECT_THAT(report, Not(testing::ContainsRegex("302253|301476")));
    }
    EXPECT_THAT(first()["fix"]["after"].get<std::string>(), HasSubstr("i <= n"));
    EXPECT_THAT(read("marks/index.html"), HasSubstr("One edit from right."));
  }
}

TEST_F(Suspects, AnEditThatFailsAHiddenCaseIsNoFix) {
  sums();
  sum_in_cpp("short sum = 0;", "for (int i = 1; i < n; i++) sum += i;");
  const Json mistake = first();
  EXPECT_EQ(mistake["suspects"][0]["line"], 6);
  EXPECT_EQ(mistake["fix"], nullptr);
}

TEST_F(Suspects, AGuessIsWordedAsOne) {
  sums();
  sum_in_cpp("int sum = 0;", "sum = n * n * n * 71 + 40009;");
  const Json suspect = first()["suspects"][0];
  EXPECT_EQ(suspect["weak"], true);
  EXPECT_THAT(suspect["reason"].get<std::string>(), testing::StartsWith("Only a guess."));
}

TEST_F(Suspects, MistakesOfStructureAreFound) {
  sums();
  for (const auto& [start, loop, line, reason] :
       std::vector<std::tuple<std::string, std::string, int, std::string>>{
           {"int sum;", "for (int i = 1; i <= n; i++) sum += i;", 4, "`sum` is never given a first value"},
           {"int sum = 0;", "while (n > 0) {\n    sum += n;\n  }", 8, "missing just before this line"},
           {"int sum = 0;", "for (int i = 1; i <= n; i++) { int sum = i * (i + 1) / 2; }", 6,
            "`sum` is declared again"}}) {
    sum_in_cpp(start, loop);
    const Json suspect = first()["suspects"][0];
    EXPECT_EQ(suspect["line"], line) << loop;
    EXPECT_THAT(suspect["reason"].get<std::string>(), HasSubstr(reason));
  }
}

TEST_F(Suspects, AFunctionThatIsCalledHasThemToo) {
  write("suite.yaml",
        "cases: [{name: a, call: 'larger(2, 9)', returns: 9}, {name: b, call: 'larger(7, 3)', returns: 7}]");
  write("main.cpp", "int larger(int a, int b) {\n  if (a > b) return a;\n  return a;\n}\n");
  write("main.py", "def larger(a, b):\n    if a > b: return a\n    return a\n");
  for (const std::string name : {"main.cpp", "main.py"})
    EXPECT_THAT(first("suite.yaml --show-hidden " + name)["fix"]["after"].dump(), HasSubstr("return b"));
}

TEST_F(Suspects, AMemberThatAHeaderDeclaresIsKnown) {
  write("suite.yaml", "cases: [{name: a, input: [3], stdout: '7'}, {name: b, input: [6], stdout: '4'}]");
  write("own/purse.h", "struct Purse {\n  int coins = 10;\n  void spend(int some);\n};\n");
  write("own/purse.cpp", "#include \"purse.h\"\nvoid Purse::spend(int some) {\n  coins += some;\n}\n");
  write("own/main.cpp",
        "#include <iostream>\n#include \"purse.h\"\nint main() { Purse p; int n; std::cin >> n; p.spend(n); "
        "std::cout << p.coins; }\n");
  EXPECT_EQ(first("suite.yaml own --show-hidden")["fix"]["after"], "  coins -= some;");
}

TEST_F(Suspects, TheyAreTheSameOnAnyNumberOfThreads) {
  write("hilo.cpp", edited(reference("hilo"), "player % players + 1", "(player + 1) % players"));
  const Json alone = check("hilo hilo.cpp -j 1")["mistakes"];
  EXPECT_EQ(alone[0]["suspects"][0]["line"], 73);
  EXPECT_EQ(check("hilo hilo.cpp -j 4")["mistakes"], alone);
}

TEST_F(Suspects, ABadIndexAndAMissingReturnAreNamedThoughNothingCrashes) {
  sums();
  sum_in_cpp("int sum = 0, part[4] = {0, 1, 2, 3};",
             "for (int i = 0; i <= n + 1 && i < 5; i++) sum += part[i] + (i == 4);");
  EXPECT_THAT(first()["notes"].dump(), HasSubstr("outside an array"));
  write("main.c",
        "#include <stdio.h>\nint sum(int n) {\n  if (n > 9) return 1;\n}\nint main() { printf(\"Sum: "
        "%d\\n\", sum(3) + 99); }\n");
  EXPECT_THAT(first("suite.yaml main.c")["notes"].dump(),
              HasSubstr("at line 4: this function can reach its end without returning"));
}

TEST_F(Suspects, UnsetMemoryCanHoldZeroWithANote) {
  write("main.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint sum(int n) {\n  int total;\n  while (n) total += "
        "n--;\n  return total;\n}\n"
        "int main() { int n, *heap = malloc(64); scanf(\"%d\", &n); printf(\"Sum: %d\\n\", sum(n) + "
        "heap[9]); }\n");
  sums();
  EXPECT_EQ(check("suite.yaml main.c")["score"], 0);
  sums("unset-memory: zero");
  const Json result = check("suite.yaml main.c");
  EXPECT_EQ(result["score"], 4);
  EXPECT_THAT(result["notes"].dump(), HasSubstr("`total`, that was never set"));
  sum_in_cpp("int sum = 0;", "for (int i = 1; i <= n; i++) sum += i;");
  EXPECT_THAT(check()["notes"], IsEmpty());
  write("main.cpp", "#error -ftrivial-auto-var-init=zero\n");
  EXPECT_EQ(shell("grader check suite.yaml main.cpp").status, 1);
}

TEST_F(Suspects, AFaultFarIntoAnExpectedFileIsNotLookedForInStdout) {
  const std::string start(600, 'a');
  one_case("stdout: ok, expect-files: {out.txt: " + start + "b}");
  write("main.py", "open('out.txt', 'w').write('" + start + "c')\nprint('ok', end='')\n");
  EXPECT_EQ(verdict("suite.yaml main.py"), "wrong-output");
}

TEST_F(Suspects, OtherMessagesNameTheRightThing) {
  one_case("stdout: '1'");
  program("table[argc][argc] = 1; cout << table[1][1];", "int table[21000][21000];");
  EXPECT_EQ(verdict(), "memory-limit");
  one_case(R"(transcript: "{{.*}}<<5>>\n{{.*low.*\\n}}")");
  program("int n; cout << \"Guess? \"; cin >> n;\ncout << \"Too high\\n\";");
  EXPECT_THAT(first()["source"]["text"].get<std::string>(), HasSubstr("Too high"));
  one_case(R"(stdout: "the end\nof it")");
  program("cout << \"teh end\\n\"\n<< \"of \"\n<< \"it\";");
  EXPECT_THAT(first()["source"]["text"].get<std::string>(), HasSubstr("teh end"));
  one_case(R"(transcript: "<<2>>\n2")");
  program("int a = 0, b = 5; cin >> a >> b; cout << a + b;");
  EXPECT_THAT(first()["notes"].dump(), HasSubstr("more input after the last line"));
}

}  // namespace
}  // namespace grader::test
