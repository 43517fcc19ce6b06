#include "support/workspace.hpp"

namespace grader::test {
namespace {

class InitFromAFile : public Workspace {
 protected:
  // What `init` said. The model must pass the suite.
  std::string start_from(const std::string& name, const std::string& model) {
    name_ = name;
    model_ = model;
    write(name, model);
    const Finished ran = shell("grader init " + name + " --out suite");
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_EQ(shell("grader check suite " + name).status, 0) << written();
    return ran.out;
  }

  std::string written() { return read("suite/suite.yaml"); }

  void expect_caught(const std::string& from, const std::string& to) {
    write("wrong/" + name_, edited(model_, from, to));
    EXPECT_EQ(shell("grader check suite wrong/" + name_).status, 1) << to << "\n" << written();
  }

 private:
  std::string name_;
  std::string model_;
};

TEST_F(InitFromAFile, EndsScoresWithABlankLineAndFindsTheBoundary) {
  EXPECT_THAT(start_from("scores.py", R"(name = input("Name: ")
scores = []
while True:
    line = input("Score: ")
    if line == "":
        break
    scores.append(int(line))
print(name, sum(scores), len([s for s in scores if s >= 60]))
)"),
              testing::ContainsRegex("The suite catches [0-9]+ of [0-9]+ mutants"));
  EXPECT_THAT(written(), HasSubstr("Score: <<>>"));
  expect_caught(">= 60", "> 60");
}

TEST_F(InitFromAFile, TypesACountAndItsValuesAndDoesTheSameEachTime) {
  start_from("sum.c", R"(#include <stdio.h>
int main(void) {
  int n, x, sum = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%d", &x);
    sum += x;
  }
  printf("%d\n", sum);
})");
  expect_caught("sum += x", "sum = x");
  must("grader init sum.c --out again -j 1");
  EXPECT_EQ(read("again/suite.yaml"), written());
}

TEST_F(InitFromAFile, GivesEachCommandItsOwnParts) {
  start_from("till.py", R"(total = 0
while True:
    parts = input("> ").split()
    if parts[0] == "quit":
        break
    elif parts[0] == "add":
        total += int(parts[1])
        print(total)
)");
  EXPECT_THAT(written(), testing::AllOf(HasSubstr("<<quit>>"), testing::ContainsRegex("<<add [0-9]+>>")));
}

TEST_F(InitFromAFile, PassesArraysWithTheirLengthAndShowsWhatChanged) {
  EXPECT_THAT(start_from("arrays.c", R"(int last(int a[], int n) { return a[n - 1]; }
void negate(int *a, int n) { for (int i = 0; i < n; i++) a[i] = -a[i]; }
void mask(char *s) { for (; *s; s++) *s = '*'; }
int beyond(int a[], int n) { return a[n]; }
)"),
              HasSubstr("No working call could be made up for beyond."));
  expect_caught("a[n - 1]", "a[0]");
  expect_caught("i = 0", "i = 1");
  expect_caught("'*'", "'#'");
}

TEST_F(InitFromAFile, PassesVectorsAndStrings) {
  start_from("words.cpp", R"(#include <string>
#include <vector>
void drop(std::vector<int>& v) { v.pop_back(); }
std::string shout(const std::string& s) { return s + "!"; }
)");
  expect_caught("v.pop_back()", "v.clear()");
  EXPECT_THAT(written(), HasSubstr("shout("));
}

TEST_F(InitFromAFile, PassesJavasArraysAndLists) {
  start_from("Tools.java", R"(import java.util.List;
public class Tools {
  public static int first(int[] a) { return a[0]; }
  public static void empty(List<String> names) { names.clear(); }
})");
  EXPECT_THAT(written(), testing::AllOf(HasSubstr("Tools.first(new int[]{"), HasSubstr("show(names);")));
}

TEST_F(InitFromAFile, TriesKindsOfArgumentInPython) {
  start_from("tools.py", R"(def flip(x): return {v: k for k, v in x.items()}
def loud(x): return x.upper()
def order(x): x.sort()
)");
  expect_caught("v: k", "k: v");
  expect_caught("upper", "lower");
  expect_caught("x.sort()", "pass");
}

TEST_F(InitFromAFile, DoesNotBlameAMissingMain) {
  write("point.c", "struct point { int x; };\nint x_of(struct point p) { return p.x; }\n");
  const Finished ran = shell("grader init point.c --out suite");
  EXPECT_EQ(ran.status, 0) << ran.errors;
  EXPECT_THAT(ran.out, HasSubstr("no case yet, because no working call could be made up for x_of."));
}

}  // namespace
}  // namespace grader::test
