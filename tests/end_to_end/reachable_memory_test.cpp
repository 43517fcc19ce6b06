#include "support/workspace.hpp"

namespace grader::test {
namespace {

class ReachableMemory : public Workspace {
 protected:
  void SetUp() override { ask("{reachable: true}"); }
  void ask(const std::string& rule) const {
    write("suite.yaml",
          "rules: {no-leaks: " + rule + "}\ncases:\n  - {name: one, input: [a], ignore: [output]}\n");
  }
  // The body is line 6.
  [[nodiscard]] Json finding(const std::string& body) const {
    write("main.c",
          "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
          "char* kept; size_t size; int main(void) {\n" +
              body + "\n}\n");
    return check("suite.yaml main.c")["rules"][0];
  }
};

TEST_F(ReachableMemory, CountsOnlyIfTheRuleAsks) {
  for (const std::string body : {"kept = malloc(9);", R"(kept = strdup("a b"); strtok(kept, " ");)",
                                 "char* own = malloc(9); exit(own == 0);"}) {
    const Json found = finding(body);
    EXPECT_EQ(found["passed"], false) << body;
    EXPECT_EQ(found["line"], 6) << body;
  }
  EXPECT_EQ(finding("getline(&kept, &size, stdin);")["passed"], false);
  ask("true");
  EXPECT_EQ(finding("kept = malloc(9);")["passed"], true);
  EXPECT_EQ(finding("kept = malloc(9); kept = 0;")["passed"], false);
}

TEST_F(ReachableMemory, TheLibrariesOwnBuffersDoNotCount) {
  EXPECT_EQ(
      finding(R"(static FILE* log; time_t now = time(0); log = fopen("log", "w"); fputs(ctime(&now), log); )"
              R"(setenv("A", "b", 1); getline(&kept, &size, stdin); puts(kept); free(kept);)")["passed"],
      true);
  program(
      R"(ios::sync_with_stdio(false); cout.imbue(locale("")); string s; cin >> s; all.push_back(s + string(99, 'x')); )"
      R"(try { throw 1; } catch (int) {} thread([] {}).join(); cout << 1.5 << endl;)",
      "#include <vector>\n#include <thread>\nvector<string> all;");
  EXPECT_EQ(check()["rules"][0]["passed"], true);
  program("kept = new int[4];", "int* kept;");
  EXPECT_EQ(check()["rules"][0]["passed"], false);
}

}  // namespace
}  // namespace grader::test
