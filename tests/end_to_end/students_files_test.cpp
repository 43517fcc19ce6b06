#include <fmt/format.h>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

using StudentsFiles = Workspace;

constexpr auto visual_studio = R"(#include "StdAfx.h"
#include <Conio.h>
#include <Windows.h>
#include <iostream.h>
#pragma warning(disable : 4996)
int count;
void main() {
  char name[9];
  system("cls");
  cout << "Ready? ";
  getch();
  scanf_s("%s %d", name, 9, &count);
  Sleep(5000);
  printf("%s %d", name, count);
  if (_getch() == 'y') cout << "!";
  system("PAUSE");
  return;
}
)";

TEST_F(StudentsFiles, VisualStudioHabitsPassWithANoteAndNoWarning) {
  write(
      "suite.yaml",
      "rules: [no-warnings, no-goto]\ncases: [{name: a, transcript: \"Ready? <<Ada 7>>\\nAda 7<<y>>\\n!\"}]");
  write("main.cpp", "\xFF\xFE" + saved_as("UTF-16LE", replace_all(visual_studio, "\n", "\r\n")));
  const Finished ran = shell("grader check suite.yaml main.cpp");
  EXPECT_EQ(ran.status, 0) << ran.out;
  for (const char* habit : {"UTF-16", "StdAfx.h", "void main", "scanf_s", "pause"})
    EXPECT_THAT(ran.out, HasSubstr(habit));
  write("suite.yaml", "adapt: false\n" + read("suite.yaml"));
  EXPECT_EQ(check()["build"]["ok"], false);
}

TEST_F(StudentsFiles, AHeaderIsFoundByAnyPathThatWindowsTakes) {
  one_case("stdout: '12345'");
  write("work/src/main.c", R"(#include <stdio.h>
#include <Sys\Types.h>
#include "..\lib\one.h"
#include "..\\other\\one.h"
#include "../LIB/Three.h"
#include "C:\Users\Ada\lab\lib\four.h"
int main(void) { printf("%d%d%d%d%d", ONE, TWO, THREE, FOUR, FIVE); }
)");
  write("work/lib/one.h", "#include \".\\deep\\five.h\"\n#define ONE 1\n");
  write("work/other/one.h", "#define TWO 2\n");
  write("work/lib/three.h", "#define THREE 3\n");
  write("work/lib/four.h", "#define FOUR 4\n");
  write("work/lib/deep/five.h", "#define FIVE 5\n");
  const Finished ran = shell("grader check suite.yaml work");
  EXPECT_EQ(ran.status, 0) << ran.out;
  EXPECT_THAT(ran.out, HasSubstr("lib/one.h"));
  write("suite.yaml", "adapt: false\n" + read("suite.yaml"));
  EXPECT_EQ(shell("grader check suite.yaml work").status, 1);
}

TEST_F(StudentsFiles, ABig5CommentThatEndsInABackslashKeepsItsNextLineAndItsNumber) {
  write("main.cpp", "#include <stdio.h>\nmain() {\n  // \xA6\xA8\xA5\x5C\n  puts(\"Ok\");\n}\n");
  one_case("stdout: \"ok\\n\"");
  EXPECT_EQ(check()["cases"][0]["divergence"]["source"]["line"], 4);
}

TEST_F(StudentsFiles, AStrayFileDoesNotSpoilTheProgram) {
  write("suite.yaml", "rules: {forbid-include: [math.h]}\ncases: [{name: a, input: [Ada], stdout: Ada}]");
  write("work/main.c",
        "#include <stdio.h>\nvoid show(char*);\nint main(void) { char s[9]; gets_s(s, _countof(s)); show(s); "
        "}");
  write("work/show.c", "#include <stdio.h>\nvoid show(char* s) { int unused; printf(\"%s\", s); }");
  write("work/tempCodeRunnerFile.c", "#include <math.h>\nshow(s");
  EXPECT_EQ(shell("grader check suite.yaml work").status, 0);
}

TEST_F(StudentsFiles, ALetterOfWindows1252IsOneCharWhereNoCasePrintsOne) {
  one_case("stdout: '1 4'");
  write("a.c",
        "#include <stdio.h>\nint main(void) { char s[5] = \"caf\xe9\"; printf(\"%d %d\", s[3] == '\xe9', "
        "(int)sizeof \"caf\xe9\" - 1); }");
  EXPECT_EQ(verdict("suite.yaml a.c"), "pass");
}

TEST_F(StudentsFiles, ACopyMadeByTheCppLibraryCanBeRead) {
  one_case("stdout: hi, files: {a: hi}, expect-files: {b: hi}");
  write("a.cpp", R"(#include <filesystem>
    #include <fstream>
    #include <iostream>
    int main() { std::filesystem::copy_file("a", "b"); std::cout << std::ifstream("b").rdbuf(); })");
  EXPECT_EQ(verdict("suite.yaml a.cpp"), "pass");
}

TEST_F(StudentsFiles, Windows1252SourcePrintsWhatItsAuthorTypedInEveryLanguage) {
  one_case("stdout: 'l’été: 3 €'");
  for (const auto& [file, source] :
       FileSet{{"a.cpp", "#include <cstdio>\nint main() { printf(\"l’été: %lld €\", long long(3.5)); }"},
               {"a.py", "print('l’été: 3 €', end='')"},
               {"A.java",
                "class A { public static void main(String[] a) { System.out.print(\"l’été: 3 €\"); } }"}}) {
    write(file, saved_as("Windows-1252", source));
    EXPECT_EQ(verdict("suite.yaml " + file), "pass") << file;
  }
}

TEST_F(StudentsFiles, TheStandInsBuildUnderEveryStandard) {
  const std::string includes =
      "#include <stdio.h>\n#include <conio.h>\n#include <process.h>\n#include <windows.h>\n";
  write(
      "main.c",
      includes +
          R"(int main(void) { char a[9], b[9]; SetConsoleTitle(TEXT("x")); Sleep(1); gets_s(a, 9); sprintf_s(b, 9, "%s!", a); puts(b); return 0; })");
  write(
      "main.cpp",
      includes +
          R"(int main() { char a[9], b[9]; gets_s(a); sprintf_s(b, "%s", a); strcat_s(b, "!"); puts(b); })");
  for (const auto& [c, cpp] : {std::pair{"c89", "c++98"}, std::pair{"c99", "c++20"}}) {
    write("suite.yaml",
          fmt::format(
              "languages: {{c: {{flags: -std={}}}, c++: {{flags: -std={}}}}}\nrules: [no-warnings, no-goto]\n"
              "cases: [{{name: a, input: [Ada], stdout: \"Ada!\\n\"}}]",
              c, cpp));
    for (const std::string file : {"main.c", "main.cpp"}) {
      const Finished ran = shell("grader check suite.yaml " + file);
      EXPECT_EQ(ran.status, 0) << c << ran.out;
    }
  }
}

TEST_F(StudentsFiles, ABuildErrorQuotesTheStudentsOwnLine) {
  one_case("stdout: ''");
  write("main.cpp", "void main() { oops; }");
  EXPECT_THAT(check()["build"]["log"].get<std::string>(), HasSubstr("| void main() { oops; }"));
}

TEST_F(StudentsFiles, ALoopThatWaitsForEnterAtTheEndPassesAndOtherLoopsDoNot) {
  one_case("transcript: \"N? <<1>>\\nok\", limits: {time: 200ms}");
  const std::string dialogue = R"(alarm(20); int n; cout << "N? "; cin >> n; cout << "ok"; cin.ignore();)";
  program(dialogue + "while (cin.get() != '\\n') {}");
  EXPECT_EQ(verdict(), "pass");
  program(dialogue + "while (cin.get() != 'q') {}");
  EXPECT_EQ(verdict(), "time-limit");
  program(dialogue + "while (cin.get() != '\\n') {} cout << 1;");
  EXPECT_EQ(verdict(), "time-limit");
}

TEST_F(StudentsFiles, JavaMayReadFromItsConsole) {
  one_case("transcript: \"N? <<Ada>>\\nAda\"");
  write(
      "Main.java",
      R"(class Main { public static void main(String[] a) { System.out.print(System.console().readLine("N? ")); } })");
  EXPECT_EQ(verdict("suite.yaml Main.java"), "pass");
}

TEST_F(StudentsFiles, OtherFaultsAreNotForgiven) {
  one_case("stdout: ''");
  for (const char* source : {"#include \"pch.h\"\nvoid main() { cout << 1; }",
                             "#include <nothing.h>\nint main() {}", "int main() { Sleep(1); }"}) {
    write("main.cpp", source);
    EXPECT_EQ(check()["build"]["ok"], false) << source;
  }
}

TEST_F(StudentsFiles, ASuiteCanChooseItsCompilerAndAddALanguage) {
  write("suite.yaml", R"(languages:
  c++: {compiler: clang++, flags: [-DANSWER=7]}
  shell: {extensions: [.sh], run: [sh, "{folder}/{main}"]}
rules: [no-arrays]
cases: [{name: a, stdout: "7\n"}])");
  program("int unused[2];\ncout << ANSWER << endl;");
  write("main.sh", "echo 7");
  EXPECT_EQ(verdict(), "pass");
  EXPECT_EQ(check()["rules"][0]["line"], 7);
  EXPECT_EQ(verdict("suite.yaml main.sh"), "pass");
}

class Rules : public Workspace {
 protected:
  // The line at which the rule is broken, or 0. The declarations are line 5 and the body is line 7.
  [[nodiscard]] int broken_at(const std::string& rule, const std::string& body,
                              const std::string& declarations = "") const {
    write("suite.yaml", "rules: [" + rule + "]\ncases: [{name: a, stdout: ''}]");
    program(body, declarations);
    const Json result = check()["rules"][0];
    EXPECT_FALSE(result["passed"].is_null()) << body;
    return result["passed"] == true ? 0 : result["line"].get<int>();
  }
};

TEST_F(Rules, NoArraysSeesThroughDisguises) {
  EXPECT_EQ(broken_at("no-arrays", "LIST(a); a[0] = 1;", "#define LIST(n) int n[4]"), 7);
  EXPECT_EQ(broken_at("no-arrays", "Four a{};", "using Four = int[4];"), 7);
  EXPECT_EQ(broken_at("no-arrays", "int* a = new int[argc]; delete[] a;"), 7);
  EXPECT_EQ(broken_at("no-arrays", "auto a = make_unique<int[]>(2);", "#include <memory>"), 7);
  EXPECT_EQ(broken_at("no-arrays", "vector<int> a;", "#include <vector>"), 7);
  EXPECT_EQ(broken_at("no-arrays", "array<int, 2> a{};", "#include <array>"), 7);
  EXPECT_EQ(broken_at("no-arrays", "S s{};", "struct S { int a[2]; };"), 5);
  EXPECT_EQ(broken_at("no-arrays", "auto f = [] { int a[2]{}; return a[0]; }; f();"), 7);
}

TEST_F(Rules, NoArraysLeavesLookAlikesAlone) {
  EXPECT_EQ(
      broken_at(
          "no-arrays",
          R"(string s = "int a[4]"; /* int b[2]; */ auto f = [&](int i) { return s[i] + argv[0][0] + "xy"[i] + __func__[0]; }; f(0);
    for (int i : {1, 2}) f(i - 1);
#if 0
    int c[3];
#endif)"),
      0);
}

TEST_F(Rules, NoArraysLetsAStringLiteralBePassedByReference) {
  EXPECT_EQ(broken_at("no-arrays", R"(const auto& s = ""; say(s);)",
                      "template <class T> void say(const T& t) { cout << t; }"),
            0);
}

TEST_F(Rules, ForOtherCourses) {
  EXPECT_EQ(broken_at("{forbid-call: [getch]}", "getch();", "#include <conio.h>"), 7);
  EXPECT_EQ(broken_at("no-goto", "goto end;\nend: return 0;"), 7);
  EXPECT_EQ(broken_at("no-globals", "", "int total;"), 5);
  EXPECT_EQ(broken_at("no-globals", "static int calls; return calls;",
                      "const int most = 4; int twice(int x) { return 2 * x; }"),
            0);
  EXPECT_EQ(broken_at("{forbid-call: [printf]}", R"(if (!argc) printf("x\n");)"), 7);
  EXPECT_EQ(broken_at("{forbid-call: [sort]}", "sort(argv, argv);", "#include <algorithm>"), 7);
  EXPECT_EQ(broken_at("{forbid-call: [vsnprintf]}", "to_string(1.5); // vsnprintf()"), 0);
  EXPECT_EQ(broken_at("{require-call: [srand]}", "// srand(1);"), 1);
  EXPECT_EQ(broken_at("{require-call: [ask]}", "ask();", "static void ask() {}"), 0);
  EXPECT_EQ(broken_at("{require-call: [ask]}", "other();", "static void other() {} static void ask() {}"), 1);
  EXPECT_EQ(broken_at("{forbid-call: [ask]}", "return ask;", "int ask;"), 0);
  EXPECT_EQ(broken_at("{forbid-include: [string]}", "", "#include <string>"), 5);
  EXPECT_EQ(broken_at("{forbid-include: [string]}", "", "#ifdef NEVER\n#include <string>\n#endif"), 0);
  EXPECT_EQ(broken_at("{require-include: [cmath]}", ""), 1);
  EXPECT_EQ(broken_at("no-warnings", "int unused;"), 7);
}

TEST_F(Rules, DeductWithoutHidingTheCasesAndCostNothingUnchecked) {
  write("suite.yaml",
        "submission: task.cpp\nrules: {file-name: {deduct: 2}}\ncases: [{name: a, points: 5, stdout: ''}]");
  program("");
  EXPECT_EQ(check()["score"], 3);
  EXPECT_EQ(verdict(), "pass");
  EXPECT_EQ(shell("grader check suite.yaml main.cpp").status, 1);
  EXPECT_EQ(check("suite.yaml /bin/true")["score"], 5);
  EXPECT_TRUE(check("suite.yaml /bin/true")["rules"][0]["passed"].is_null());
}

using FastPath = Workspace;

TEST_F(FastPath, GivesTheSameResultsAsThePlainOne) {
  const auto score_both_ways = [&](const std::string& arguments) {
    const std::string command = "GRADER_CACHE=cache grader check --format json " + arguments;
    const Finished fast = shell(command);
    EXPECT_EQ(fast.out, shell(command + " --plain").out) << arguments;
    return fast.json()["score"].get<int>();
  };
  one_case("stdout: '1'");
  must(
      "for i in 1 2 3; do echo \"#include <iostream>\n// $i\" >warm.cc; GRADER_CACHE=cache grader check "
      "suite.yaml warm.cc || true; done; ls cache/headers/*/*.gch");
  for (const auto& [source, score] : std::map<std::string, int>{
           {"#include <iostream>\nint main() { std::vector<int> v; std::cout << 1; }", 0},
           {"#include <iostream>\nusing namespace std;\nint count = 1;\nint main() { int unused; cout << "
            "count; }",
            1},
           {"#include <iostream>\nint main() { std::cot << 1 }", 0},
           {"#include <iostream>\nint main() { std::cout >> 1; }", 0},
           {"#define cout cerr\n#include <iostream>\nint main() { std::cout << 1; }", 0},
           {"#include <iostream>\nint nowhere();\nint main() { std::cout << nowhere(); }", 0}}) {
    write("main.cpp", source);
    EXPECT_EQ(score_both_ways("suite.yaml main.cpp"), score) << source;
  }
  int passed = 0;
  for (const std::string& file : words_of(shell("ls $PROJECT/docs/examples/class/*/*.cpp").out))
    passed += score_both_ways("hilo --case 'sample-*' " + file);
  EXPECT_EQ(passed, 14);
}

TEST_F(FastPath, ADamagedOrUnusableCacheIsHarmless) {
  const std::string command = "GRADER_CACHE=cache grader check range-guess main.cpp";
  for (const char* ending : {"", "// again"}) {
    write("main.cpp", reference("range-guess") + ending);
    must(command);
  }
  must(
      "find cache -type f -size +1k | while read -r f; do printf damage | dd of=$f bs=1 seek=900 "
      "conv=notrunc status=none; done");
  EXPECT_EQ(shell(command).status, 0);
  EXPECT_EQ(shell("chmod -R a-w cache; " + command + "; s=$?; chmod -R u+w cache; exit $s").status, 0);
  EXPECT_EQ(shell("GRADER_CACHE=main.cpp/x grader check range-guess main.cpp").status, 0);
}

TEST_F(FastPath, TheCacheStaysWithinItsSize) {
  write("main.cpp", reference("range-guess"));
  must(
      "for i in 1 2 3; do echo // $i >>main.cpp; GRADER_CACHE=cache GRADER_CACHE_MB=1 grader check "
      "range-guess main.cpp; done");
  EXPECT_LE(std::stoi(shell("du -sk cache").out), 1024);
}

}  // namespace
}  // namespace grader::test
