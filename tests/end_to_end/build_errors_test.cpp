#include "support/workspace.hpp"

namespace grader::test {
namespace {

class BuildErrors : public Workspace {
 protected:
  struct Slip {
    std::string from;
    std::string to;
    int line;
    std::string words;
  };

  void expect(const std::string& name, const std::string& source, const std::vector<Slip>& slips) const {
    one_case("stdout: x");
    for (const Slip& slip : slips) {
      write(name, edited(source, slip.from, slip.to));
      const Json error = check("suite.yaml " + name)["build"]["errors"][0];
      EXPECT_EQ(error["line"], slip.line) << slip.to;
      EXPECT_THAT(error["message"].dump(), HasSubstr(slip.words));
    }
  }
};

TEST_F(BuildErrors, OfCpp) {
  expect("main.cpp", R"(#include <iostream>
using namespace std;
int twice(int n);
int main() {
  int count = 0;
  cin >> count;
  if (count > 0) {
    cout << "Twice: " << twice(count);
  }
  return 0;
}
int twice(int n) { return 2 * n; }
)",
         {{"count = 0;", "count = 0", 5, "semicolon"},
          {"cin >> count", "cin << count", 6, "reading is `cin >> x`"},
          {"twice(count)", "twice(cuont)", 8, "did you mean `count`?"},
          {"twice(count)", "setw(3)", 8, "`#include <iomanip>`"},
          {"using namespace std;", "", 6, "Write `std::cin`"},
          {"\"Twice: \"", "“Twice: ”", 8, "curly quotes"},
          {"  }\n", "", 8, "for the `{` at line 7"},
          {"0) {", "0)", 7, "opening brace"},
          {"int main", "int Main", 4, "called `Main`"},
          {"int twice(int n) { return 2 * n; }", "", 3, "never defined"},
          {"int twice(int n) {", "int twice(long n) {", 12, "does not match its declaration at line 3"}});
}

TEST_F(BuildErrors, OfC) {
  expect("main.c",
         "#include <stdio.h>\nint main() {\n  int i;\n  for (i = 0; i < 3; i++)\n    printf(\"%d\", i);\n}\n",
         {{"printf", "print", 5, "did you mean `printf`?"},
          {"0; i", "0, i", 4, "two semicolons"},
          {"stdio", "studio", 1, "`stdio.h`"},
          {"int main() {\n  int i;", "#define N 3;\nint main() {\n  int i, a[N];", 2, "takes no `;`"},
          {"i);", "i;", 5, "never closed"}});
}

TEST_F(BuildErrors, OfPython) {
  expect("main.py", "n = int(input())\nif n > 0:\n    print(n)\nelif n < 0:\n    n += 1\n",
         {{"> 0:", "> 0", 2, "colon"},
          {"    print", "print", 3, "should be indented"},
          {"elif", "else if", 4, "write `elif`"},
          {"())", "()", 1, "never closed"}});
}

TEST_F(BuildErrors, OfJava) {
  expect("Main.java",
         "import java.util.Scanner;\npublic class Main {\n  public static void main(String[] a) {\n    int n "
         "= new Scanner(System.in).nextInt();\n    System.out.println(n);\n  }\n}\n",
         {{"import java.util.Scanner;", "", 4, "`import java.util.Scanner;`"},
          {"println", "printLn", 5, "did you mean `println`?"},
          {"nextInt", "nextLine", 4, "`String` where `int`"}});
}

TEST_F(BuildErrors, TheCompilersOwnTextIsOneFlagAway) {
  one_case("stdout: x");
  program("int n; cin << n;");
  EXPECT_THAT(
      shell("grader check suite.yaml main.cpp").out,
      testing::AllOf(HasSubstr("cin << n;"), Not(HasSubstr("candidate")), Not(HasSubstr("/include/"))));
  EXPECT_THAT(shell("grader check suite.yaml main.cpp --verbose").out, HasSubstr("error: no match for"));
}

}  // namespace
}  // namespace grader::test
