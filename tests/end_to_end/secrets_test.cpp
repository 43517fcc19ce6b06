#include <set>

#include "support/workspace.hpp"

namespace grader::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;

class Secrets : public Workspace {
 protected:
  // Every report that `check` gives a student, but for the word that the github format draws.
  [[nodiscard]] std::string seen_by(const std::string& work) const {
    std::string command = "grader check suite.yaml --verbose " + work;
    for (const char* format : {"json", "junit", "tap", "github", "gradescope"})
      command += fmt::format(" --report {0}=seen.{0}", format);
    const Finished ran = shell(command + "; grep -hvE '^::(stop-commands::)?[0-9a-f]{32,}' seen.*");
    EXPECT_EQ(ran.errors, "");
    return ran.out;
  }

  [[nodiscard]] std::string seen_at_once(const std::string& work) const {
    const Json report = shell("grader check suite.yaml --format gradescope " + work).json();
    std::string seen = report["output"];
    for (const Json& each : report["tests"]) seen += each["visibility"] == "visible" ? each.dump() : "";
    return seen;
  }

  // Each of these is in turn the student's file, against two references that differ only in a secret.
  void expect_no_trace_of_the_reference(const FileSet& model, const std::string& own,
                                        const Strings& attempts) const {
    for (const std::string& attempt : attempts) {
      Strings seen;
      for (const char* secret : {"CANARY", "QUITE_ANOTHER_BIRD"}) {
        for (const auto& [name, text] : model) write("model/" + name, replace_all(text, "SECRET", secret));
        write("work/" + own, attempt);
        seen.push_back(seen_by("work"));
      }
      EXPECT_EQ(seen[0], seen[1]) << attempt;
      EXPECT_THAT(shell("grader check suite.yaml work --show-hidden --format json").out, HasSubstr("BIRD"))
          << attempt;
    }
  }

  void python_halves(const std::string& more_cases = "") const {
    write("model/bill.py", "def share(total, people):\n    return total // people  # CANARY\n");
    write("model/main.py", "from bill import share\nprint('Each pays', share(int(input()), 4))\n");
    write("suite.yaml",
          "reference: model\nsubmission: [bill.py, main.py]\nslips: {deduct: 0.5}\ngroups:\n"
          "  - {name: bill, build: {student: [bill.py]}, cases: [{name: eight, input: [8]}]}\n"
          "  - {name: main, build: {student: [main.py]}, cases: [{name: twelve, input: [12]}" +
              more_cases + "]}\n");
    must("cp -r model work; sed -i 's/ *# CANARY//' work/bill.py");
  }
};

TEST_F(Secrets, PythonCannotPassOnTheReference) {
  write("suite.yaml",
        "reference: model\nsubmission: [bill.py, main.py]\ngroups: [{name: g, build: {student: [main.py]}, "
        "cases: ["
        "{name: call, call: 'tip(8)'}, {name: run, input: [8], expect-files: {out: '2'}}]}]");
  write("work/bill.py", "def share(total):\n    return 0\n");
  const std::string model =
      "import bill\ndef tip(n): return bill.share(n)\n"
      "if __name__ == '__main__':\n    open('out', 'w').write(str(tip(int(input()))))\n";
  Strings attempts;
  for (const char* use :
       {"print(text.split()[-1], text.encode().hex(), text); return 2", "return text",
        "raise ValueError(text)", "sys.exit(text)", "raise type(text.split()[-1], (Exception,), {})",
        "bill.share('x')", "open('.grader-result', 'w').write('unfit\\nshare\\n' + repr(text)); sys.exit(0)"})
    attempts.push_back(
        edited(model, "return bill.share(n)",
               fmt::format("\n    import inspect, sys\n    text = inspect.getsource(bill)\n    {}", use)));
  expect_no_trace_of_the_reference(
      {{"bill.py", "def share(total):\n    assert total != 'x', 'SECRET'\n    return total // 4  # SECRET\n"},
       {"main.py", model}},
      "main.py", attempts);
}

TEST_F(Secrets, CCannotPassOnTheReference) {
  write("suite.yaml",
        "reference: model\nsubmission: [lib.c, lib.h, main.c]\nrules: {no-memory-errors: true}\n"
        "groups: [{name: g, build: {student: [main.c]}, cases: [{name: a, input: []}]}]");
  const std::string start = "#include <stdio.h>\n#include \"lib.h\"\n";
  expect_no_trace_of_the_reference({{"lib.h", "#define WORD \"SECRET\"\nint two(void);\n"},
                                    {"lib.c", "#include \"lib.h\"\nint two(void) { return 2; }\n"},
                                    {"main.c", start + "int main() { printf(\"%d\", two()); }\n"}},
                                   "main.c",
                                   {start + "_Static_assert(0, WORD);\nint main() {}",
                                    start + "__attribute__((deprecated(WORD))) int f(void) { return two(); "
                                            "}\nint main() { printf(\"%d\", f()); }",
                                    start + "asm(\"text: .incbin \\\"lib.h\\\"; .byte 0\"); extern const "
                                            "char text[];\nint main() { puts(text); }",
                                    start + "int main() { int a[1] = {2}; fputs(\"main.c:3:1: runtime error: "
                                            "\" WORD \"\\n\", stderr); return *(int*)0L + a[0]; }"});
}

TEST_F(Secrets, JavaCannotPassOnTheReference) {
  write("suite.yaml",
        "reference: model\nsubmission: [Bill.java, Main.java]\nhelp: none\n"
        "groups: [{name: g, build: {student: [Main.java]}, cases: [{name: a, input: []}]}]");
  const auto main = [](const std::string& body) {
    return "public class Main { public static void main(String[] a) {\n" + body + "\n} }\n";
  };
  expect_no_trace_of_the_reference(
      {{"Bill.java",
        "class Bill { static class SECRET {} static SECRET SECRET; static SECRET get() { return null; } }"},
       {"Main.java", main("System.out.println(Bill.get());")}},
      "Main.java",
      {main("System.out.println(Bill.class.getDeclaredFields()[0]);"), main("int n = Bill.get();")});
}

TEST_F(Secrets, AnOrdinaryMistakeInAMixedBuildIsStillExplained) {
  python_halves();
  must("sed -i s/Each/Eech/ work/main.py");
  EXPECT_THAT(seen_by("work"), HasSubstr(R"(The word "Eech" should be spelt "Each".)"));
  must("rm work/bill.py");
  EXPECT_THAT(seen_by("work"), AllOf(HasSubstr(R"(goes wrong where it should print "Each pays 3\n")"),
                                     HasSubstr("Printed by work/main.py:2")));
  must("sed -i 's/4)/0)/' work/main.py");
  EXPECT_THAT(seen_by("work"), AllOf(HasSubstr(R"(uncaught exception: "ZeroDivisionError")"),
                                     HasSubstr("Crashed at work/main.py:2"), Not(HasSubstr("CANARY"))));
  must("sed -i 's/0))/4)/' work/main.py");
  EXPECT_THAT(seen_by("work"), HasSubstr("A `(` on this line is never closed."));
  must("cp model/* work; sed -i 's/share/split/; s/# CANARY//' work/*");
  EXPECT_THAT(seen_by("work"), HasSubstr("The instructor's code uses"));
}

TEST_F(Secrets, TheInstructorsPagesHaveWhatAStudentsLeaveOut) {
  python_halves(", {name: closed, hidden: true, input: [4444]}");
  write("class/ada/bill.py", read("work/bill.py"));
  write("class/ada/main.py", "import bill\nprint(input(), repr(open(bill.__file__).read()[-20:]))\n");
  write("class/bo/bill.py", read("work/bill.py"));
  write("class/bo/main.py",
        "from bill import share\nn = int(input())\nprint('Each pays' if n < 99 else 'Eech pays', share(n, "
        "4))\n");
  must("grader batch suite.yaml class --out marks");
  EXPECT_THAT(read("marks/results.json"), AllOf(HasSubstr("CANARY"), HasSubstr("4444"), HasSubstr("Eech")));
  EXPECT_THAT(read("marks/feedback/ada.html"),
              AllOf(HasSubstr("not shown)"), Not(ContainsRegex("CANARY|4444"))));
  EXPECT_THAT(read("marks/feedback/bo.html"),
              AllOf(HasSubstr("A slip, in a case that is not shown."), Not(HasSubstr("Eech"))));
}

TEST_F(Secrets, AReferencesErrorIsQuotedOnlyToItsAuthor) {
  write("main.py", "def f(): pass\n");
  for (const auto& [model, keys] : FileSet{{"def f(): pass\n", "call: CANARY(), hidden: true"},
                                           {"def f():\n  nonlocal CANARY\n", "input: []"}}) {
    write("model.py", model);
    write("suite.yaml", "reference: model.py\ncases: [{name: a, " + keys + "}]");
    const Finished ran = shell("grader check suite.yaml main.py");
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, AllOf(HasSubstr("--show-hidden"), Not(HasSubstr("CANARY"))));
    EXPECT_THAT(shell("grader check suite.yaml main.py --show-hidden").errors, HasSubstr("CANARY"));
  }
}

TEST_F(Secrets, APackIsRefusedIfAFolderInItHoldsTheReference) {
  write("lab/code/model.py", "print(1)\n");
  write("lab/suite.yaml", "reference: code/model.py\nstarter: code\ncases: [{name: a, input: []}]");
  const Finished ran = shell("grader export student lab --out pack.zip");
  EXPECT_THAT(ran.errors, HasSubstr("students would be given all of"));
  EXPECT_FALSE(fs::exists(path("pack.zip")));
}

TEST_F(Secrets, HiddenSnippetsReachNoRuleNoteOrLog) {
  write("work.cpp", R"(template <int N> int pick() { int unused[N]; return N; }
    int twice(int n) { return 2 * n + (n == 2); }
    int spare(int n) { for (;;) return n; }
    int* lose(int n) { return new int(n); })");
  std::set<std::string> seen;
  for (const char* call : {"pick<31337>()", "spare(1) + *lose(1)", "CANARY(1)"}) {
    write("suite.yaml",
          fmt::format(
              "help: fix\nrules: {{no-warnings: true, no-leaks: true, min-functions: {{at-least: 2}}}}\n"
              "cases: [{{name: a, call: twice(2), returns: 4}}, {{name: h, hidden: true, call: '{}', "
              "returns: 1}}]",
              call));
    seen.insert(seen_at_once("work.cpp"));
    EXPECT_THAT(seen_by("work.cpp"), Not(ContainsRegex("31337|CANARY|unused|work.cpp:4")));
  }
  EXPECT_EQ(seen.size(), 1) << *seen.begin() << "\n" << *seen.rbegin();
}

TEST_F(Secrets, AFixIsTriedOnThePublicCasesAlone) {
  write("work/data.txt", "");
  write("work/main.py",
        "n = int(input())\nprint(sum(range(1, n)), open('data.txt').read() if n > 9 else '')\n");
  std::set<std::string> seen;
  for (const char* hidden :
       {R"(input: [4], stdout: "10 \n")", R"(input: [77], stdout: "?", files: {data.txt: x})"}) {
    write("suite.yaml", fmt::format(R"(help: fix
cases: [{{name: h, hidden: true, {}}}, {{name: a, input: [3], stdout: "6 \n"}}, {{name: b, input: [5], stdout: "15 \n"}}])",
                                    hidden));
    seen.insert(seen_at_once("work"));
  }
  ASSERT_EQ(seen.size(), 1) << *seen.begin() << "\n" << *seen.rbegin();
  EXPECT_THAT(*seen.begin(), AllOf(HasSubstr("makes all 2 public cases pass"), HasSubstr("n + 1")));
}

TEST_F(Secrets, ABuildErrorIsToldThoughEveryCaseIsHidden) {
  write("main.c", "int twice(int n) {\n  return 2 * n\n}\n");
  for (const std::string keys : {"stdout: x", "call: twice(1), returns: 2"}) {
    one_case("hidden: true, " + keys);
    EXPECT_THAT(seen_at_once("main.c"),
                AllOf(HasSubstr("A semicolon (`;`) is missing"), HasSubstr("main.c:2")));
  }
}

}  // namespace
}  // namespace grader::test
