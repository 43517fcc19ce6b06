#include "support/workspace.hpp"

namespace grader::test {
namespace {

class Structure : public Workspace {
 protected:
  // For each rule: "ok", or the line at which it is broken.
  void expect_findings(const std::string& file, const std::vector<std::pair<std::string, std::string>>& rules,
                       const std::string& rest = "cases: [{name: a, stdout: ''}]") const {
    std::string suite = rest + "\nrules:\n";
    for (const auto& [rule, finding] : rules) suite += "  - " + rule + "\n";
    write("suite.yaml", suite);
    const Json found = check("suite.yaml " + file)["rules"];
    for (std::size_t i = 0; i < rules.size(); ++i)
      EXPECT_EQ(found[i]["passed"] == true ? "ok" : found[i]["line"].dump(), rules[i].second)
          << file << ": " << rules[i].first << ": " << found[i]["message"];
  }
};

TEST_F(Structure, OfCAndCppIsNotFooledByCommentsStringsMacrosOrUnusedFunctions) {
  const std::string source = R"c(#include <stdlib.h>
#define REPEAT(n) for (int i = 0; i < n; ++i)
#define ONCE(x) do { x; } while (0)
static int odd(int n);
static int even(int n) { return n == 0 || odd(n - 1); }
static int odd(int n) { return n != 0 && even(n - 1); }
int helper(int n) { REPEAT(3) ++n; return n; }
int fake(int n) { /* fake(n); for (;;) */ ONCE(n += "while fake()"[0]); return abs(n); }
int hides(int n) { return helper(n); }
int unused(int n) { return unused(n); }
int jumps(int n) { again: if (--n) goto again; return n; }
int declared(int);
int
main(void)
{
  // A comment.

  return even(fake(hides(1))) * 0;
}
)c";
  write("a.c", source);
  write("a.cpp", source);
  for (const std::string setting : {"a.c", "a.cpp", "a.cpp clang"}) {
    expect_findings(
        words_of(setting).front(),
        {{"require-recursion: [even, odd]", "ok"},
         {"require-recursion: [fake]", "8"},
         {"no-loops: {in: [fake, even]}", "ok"},
         {"no-loops: {in: [hides]}", "7"},
         {"no-loops: {in: [jumps]}", "11"},
         {"min-functions: {at-least: 6}", "ok"},
         {"min-functions: {at-least: 7}", "1"},
         {"max-function-lines: {at-most: 5}", "ok"},
         {"max-function-lines: {at-most: 4}", "13"},
         {"forbid-call: {names: [abs], in: [hides]}", "ok"},
         {"require-call: {names: [abs], in: [hides]}", "1"},
         {"require-function: {signatures: ['int even(const int x)']}", "ok"},
         {"require-function: {signatures: ['long fake(int)']}", "8"},
         {"require-function: {signatures: ['int declared(int)']}", "1"}},
        (contains(setting, "clang") ? "languages: {c++: {compiler: clang++, flags: [-O2]}}\n" : "") +
            std::string("cases: [{name: a, stdout: ''}]"));
  }
}

TEST_F(Structure, OfClassesAndTemplatesThatOnlySnippetsUse) {
  write("a.cpp", R"(#include <string>
#include <vector>
using namespace std;
template <class T> T power(T x, int n) { return n ? x * power(x, n - 1) : 1; }
class Bag {
  vector<string> items;
 public:
  Bag(int n) : items(n) {}
  int size() const { return items.size(); }
  int total(int n) { return total(n, 0); }
  int total(int n, int sum) { auto add = [&] { while (n) sum += n--; }; add(); return sum; }
};
)");
  expect_findings(
      "a.cpp",
      {{"require-recursion: [power]", "ok"},
       {"require-recursion: [Bag::size]", "9"},
       {"require-recursion: [total]", "10"},
       {"no-loops: {in: [size, Bag]}", "ok"},
       {"no-loops: {in: [total]}", "11"},
       {"no-arrays: {in: [power]}", "ok"},
       {"require-function: ['int Bag::size() const', 'Bag::Bag(int)', 'double power(double, int)']", "ok"},
       {"require-function: ['int Bag::size()']", "9"},
       {"min-functions: {at-least: 5}", "ok"},
       {"no-warnings", "ok"}},
      "cases: [{name: a, call: 'power(2, 3) + Bag(1).size() + Bag(0).total(2)', returns: 12}]");
}

TEST_F(Structure, OfPythonAndJava) {
  write("a.py", R"py(def even(n): return n == 0 or odd(n - 1)
def odd(n): return n != 0 and even(n - 1)
def fake(n):
    """for x in fake(n)"""
    return sorted([n])[0]  # while
def helper(n): return sum(i for i in range(n))
def hides(n): return helper(n)
def unused(n): return unused(n)
even(fake(hides(1)))
)py");
  write("A.java", R"(public class A { static boolean even(int n) { return n == 0 || odd(n - 1); }
  static boolean odd(int n) { return n != 0 && even(n - 1); }
  static int fake(int n) {
    /* for (;;) fake(n) */
    return Math.abs(n); }
  static int helper(int n) { for (int i : new int[n]) ++n; return n; }
  static int hides(int n) { return helper(n); }
  static int unused(java.util.List<String> n, int... m) { return unused(n); }
  public static void main(String[] a) { even(fake(hides(1))); } })");
  for (const bool is_java : {false, true}) {
    expect_findings(
        is_java ? "A.java" : "a.py",
        {{"require-recursion: [even]", "ok"},
         {"require-recursion: [fake]", "3"},
         {"no-loops: {in: [fake]}", "ok"},
         {"no-loops: {in: [hides]}", "6"},
         {"min-functions: {at-least: 5}", "ok"},
         {"min-functions: {at-least: 7}", "1"},
         {"max-function-lines: {at-most: 2}", "ok"},
         {"max-function-lines: {at-most: 1}", "3"},
         {"forbid-call: {names: [sorted, Math.abs], in: [fake]}", "5"},
         {is_java ? "require-function: ['static boolean even(int)', 'int A.unused(List<String> a, int[] b)']"
                  : "require-function: ['even(x)']",
          "ok"},
         {"require-function: ['int fake(int, int)']", "3"}});
  }
}

TEST_F(Structure, NoRuleChargesForTheStartersOrAProvidedFilesLines) {
  const std::string starter =
      "#include \"given.h\"\nint debugging;\nint main(void) {\n  for (int i = 0; i < 2; ++i)\n    "
      "task();\n}\n";
  write("start.c", starter);
  write("given.h",
        "#include <math.h>\nint shared[2];\nvoid task(void);\nstatic void wait(void) { int unused; while (0) "
        "{} }\n");
  const std::string given = "starter: start.c\nprovided: [given.h]\ncases: [{name: a, stdout: ''}]";
  write("a.c", starter + "void task(void) {}\n");
  expect_findings("a.c",
                  {{"no-loops", "ok"},
                   {"no-globals", "ok"},
                   {"no-arrays", "ok"},
                   {"no-warnings", "ok"},
                   {"forbid-include: [math.h]", "ok"},
                   {"max-function-lines: {at-most: 2}", "ok"}},
                  given);
  write("a.c", "int mine;\nvoid task(void) {\n  for (int i = 0; i < 2; ++i)\n    ++mine;\n}\n" + starter);
  expect_findings("a.c", {{"no-loops", "3"}, {"no-globals", "1"}}, given);
}

TEST_F(Structure, LeaksAndMemoryErrorsHaveTheStudentsLine) {
  const auto expect = [&](const std::string& body, const std::string& leak, const std::string& error) {
    write("a.cpp",
          "#include <cstdlib>\n#include <iostream>\n#include <string>\nstd::string global(99, 'x');\nint "
          "main() {\n" +
              body + "\n}\n");
    expect_findings("a.cpp", {{"no-leaks", leak}, {"no-memory-errors", error}});
  };
  expect(
      "std::ios::sync_with_stdio(false); std::string* s = new std::string[2]; delete[] s; std::cerr << "
      "\"runtime error: null pointer\";",
      "ok", "ok");
  expect("std::string held(99, 'x'); exit(0);", "ok", "ok");
  expect("int* kept = new int;\nstd::string* lost = new std::string(99, 'x');\ndelete kept; (void)lost;", "7",
         "ok");
  expect("int* a = new int[2];\na[2] = 1;\ndelete[] a;", "null", "7");
  write("a.c",
        "#include <stdlib.h>\n#include <string.h>\nchar* copy(const char* s) { return strdup(s); }\nint "
        "size(const char* s) {\n return strlen(copy(s)); }");
  expect_findings("a.c", {{"no-leaks", "ok"}},
                  R"yaml(cases: [{name: a, call: 'copy("a")', returns: a}])yaml");
  expect_findings("a.c", {{"no-leaks", "3"}}, R"yaml(cases: [{name: a, call: 'size("a")', returns: 1}])yaml");
}

}  // namespace
}  // namespace grader::test
