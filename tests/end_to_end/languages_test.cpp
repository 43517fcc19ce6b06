#include "support/workspace.hpp"

namespace grader::test {
namespace {

constexpr auto python_twice = "n = int(input('Number? '))\nprint('Twice:', 2 * n)\n";

std::string java_twice(const std::string& name, const std::string& first = "") {
  return "public class " + name + " {\n  public static void main(String[] args) {\n" + first +
         "    System.out.print(\"Number? \");\n"
         "    System.out.println(\"Twice: \" + 2 * new java.util.Scanner(System.in).nextInt());\n  }\n}\n";
}

class PythonAndJava : public Workspace {
 protected:
  void SetUp() override { suite(""); }
  void suite(const std::string& keys) const {
    write("suite.yaml", keys + "\ncases: [{name: one, transcript: \"Number? <<4>>\\nTwice: 8\\n\"}]");
  }
  [[nodiscard]] Json first_line(const std::string& file) const {
    return check("suite.yaml " + file)["mistakes"][0]["source"]["line"];
  }
  [[nodiscard]] std::string broken_rules(const std::string& file) const {
    Strings found;
    for (const Json& rule : check("suite.yaml " + file)["rules"].get<std::vector<Json>>()) {
      if (rule["passed"] != true)
        found.push_back(rule["name"].get<std::string>() + ":" + rule["line"].dump());
    }
    std::ranges::sort(found);
    return join(found, " ");
  }
};

TEST_F(PythonAndJava, ACallReachesIntoACompactSourceFile) {
  write("Maths.java",
        "import java.io.*;\nstatic int twice(int n) { return List.of(n, n).size() * n; }\nvoid main() {}\n");
  if (shell("javac -d classes Maths.java").status != 0) GTEST_SKIP() << "It takes JDK 25.";
  one_case("call: Maths.twice(3), returns: 6");
  EXPECT_EQ(verdict("suite.yaml Maths.java"), "pass");
}

TEST_F(PythonAndJava, AWrongTextAndAnEndlessLoopHaveTheirLine) {
  write("a.py", edited(python_twice, "Twice:", "Twice"));
  EXPECT_EQ(first_line("a.py"), 2);
  write("a.py", edited(python_twice, "Number? ", "Number?"));
  EXPECT_EQ(first_line("a.py"), 1);
  write("Main.java", edited(java_twice("Main"), "Twice: ", "Twice:"));
  EXPECT_EQ(first_line("Main.java"), 4);
  suite("limits: {time: 600ms}");
  write("a.py", "n = 0\nwhile n >= 0:\n    n += 1\n    n += 2\n");
  EXPECT_EQ(first_line("a.py"), 2);
  write("Main.java", java_twice("Main", "    long n = 0;\n    while (n >= 0) {\n      n += 1;\n    }\n"));
  EXPECT_EQ(first_line("Main.java"), 4);
}

TEST_F(PythonAndJava, TheProgramIsFoundAmongTestsDraftsAndEnvironments) {
  write_files(path("py"), {{"doubler.py", python_twice},
                           {"test_doubler.py", "import doubler\nif __name__ == '__main__': pass"},
                           {"scratch old.py", "def half(n:"},
                           {"env/pyvenv.cfg", ""},
                           {"env/Scripts/activate_this.py", "if __name__ == '__main__': pass"},
                           {"env/Lib/site-packages/pip/__main__.py", "if __name__ == '__main__': pass"}});
  write_files(path("java"),
              {{"Doubler.java", java_twice("Doubler", "Calc.help();")},
               {"Calc.java", "class Calc { static void help() {} public static void main(String[] a) {} }"},
               {"DoublerTest.java", "import org.junit.Test;\nclass DoublerTest { Doubler d; }"},
               {"backup/Doubler.java", java_twice("Doubler", "oops")}});
  EXPECT_EQ(verdict("suite.yaml py"), "pass");
  EXPECT_EQ(verdict("suite.yaml java"), "pass");
  write("py/doubler.py", std::string("import helper\n") + python_twice);
  write("py/helper.py", "x = 1\nif x\n");
  EXPECT_THAT(check("suite.yaml py")["build"]["log"].get<std::string>(), HasSubstr("helper.py\", line 2"));
}

TEST_F(PythonAndJava, ADataFileThatIsNotGivenIsNamed) {
  write("class/ada/main.py", std::string("open('words.txt')\n") + python_twice);
  write("class/ada/words.txt", "pear");
  must("grader batch suite.yaml class --out marks");
  EXPECT_THAT(read("marks/feedback/ada.html"), HasSubstr("words.txt was handed in, but"));
}

TEST_F(PythonAndJava, UsualLibrariesWork) {
  write("a.py",
        "import getpass, multiprocessing\nn = int(getpass.getpass('Number? '))\nwith multiprocessing.Pool(2) "
        "as pool: print('Twice:', sum(pool.map(abs, [n, n])))");
  EXPECT_EQ(verdict("suite.yaml a.py"), "pass");
  write("Main.java",
        java_twice("Main", "int[] table; for (int i = 0; i < 12; i++) table = new int[16 << 20];"));
  EXPECT_EQ(verdict("suite.yaml Main.java"), "pass");
  write("Main.java",
        "public class Main { public static void main(String[] a) { "
        "System.out.print(System.console().readLine().length()); } }");
  write("suite.yaml",
        fmt::format("cases: [{{name: long, input: [{}], stdout: '7000'}}]", std::string(7000, 'a')));
  EXPECT_EQ(verdict("suite.yaml Main.java"), "pass");
}

TEST_F(PythonAndJava, RulesAboutCodeReachThem) {
  suite(
      "rules: {no-globals: true, no-arrays: true, forbid-call: {names: [sorted, sort]}, forbid-include: "
      "{names: [math, Arrays]}}");
  write("a.py", std::string("LIMIT = 3\ndef f(x):\n    return x + LIMIT\n") + python_twice);
  EXPECT_EQ(broken_rules("a.py"), "");
  write("a.py",
        std::string(
            "import math\ncount = 0\ndef f():\n    global count\n    count += 1\n    return sorted([1])\n") +
            python_twice);
  EXPECT_EQ(broken_rules("a.py"), "forbid-call:6 forbid-include:1 no-arrays:6 no-globals:2");
  write("Main.java", edited(java_twice("Main"), "Main {", "Main { static final int LIMIT = 3;"));
  EXPECT_EQ(broken_rules("Main.java"), "");
  write("Main.java", edited(java_twice("Main", "java.util.Arrays.sort(new int[2]);\n"), "Main {",
                            "Main { static int count;"));
  EXPECT_EQ(broken_rules("Main.java"), "forbid-call:3 forbid-include:3 no-arrays:3 no-globals:1");
}

}  // namespace
}  // namespace grader::test
