#include "source/outline.hpp"

#include "source/compose.hpp"
#include "source/given_lines.hpp"
#include "source/rewrite.hpp"
#include "source/source_file.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

Strings signatures_in(const std::string& text, const Syntax& syntax = {}) {
  Strings found;
  for (const Definition& each : outline_of(text, syntax))
    found.push_back(each.kind == Definition::Kind::type ? each.name : each.signature());
  return found;
}

std::string with_constant(const std::string& text, const Syntax& syntax = {}) {
  SourceFile file = read_source(text);
  set_constants(file, syntax, {{"N", "5"}});
  return file.text;
}

TEST(Outlines, FindFunctionsAndTypes) {
  EXPECT_THAT(
      signatures_in("int x = f(1); struct P { P() : a{1}, b(2) {} public: bool operator<(P o) const; };\n"
                    "template <class T> map<T, T> Q<T>::g(const map<int, T>& m, char b[][N], int d = h(1, "
                    "2)) { if (x) y(); }"),
      ElementsAre("P", "P::P()", "P::operator<(P)", "Q::g(const map<int, T>&, char[][N], int)"));
  EXPECT_THAT(
      signatures_in("class A { @Note(1) static int f(int[] a, String b) throws E {} static { g(); } }"),
      ElementsAre("A", "A::f(int[], String)"));
  EXPECT_THAT(signatures_in("class A:\n  def f(self, x: int = 1): pass\ndef g(): pass", {"#"}),
              ElementsAre("A", "A::f(x)", "g()"));
}

TEST(Constants, AreChangedWhereTheyAreDefinedAndNowhereElse) {
  EXPECT_EQ(with_constant("#define N (4 + 4) // size\nint a[N];"), "#define N 5 // size\nint a[N];");
  EXPECT_EQ(with_constant("class B { static constexpr int M = 1, N{8}; }; enum { N = 2, K };"),
            "class B { static constexpr int M = 1, N{5}; }; enum { N = 5, K };");
  EXPECT_EQ(with_constant("void f(int N = 1) { N = 2; b.N = 3; const int N =\n8; }"),
            "void f(int N = 1) { N = 2; b.N = 3; const int N =\n5; }");
  EXPECT_EQ(with_constant("N: int = 2 * (\n4)\ndef f(N=1):\n  N = 2\nf(N=3)", {"#"}),
            "N: int = 5\n\ndef f(N=1):\n  N = 2\nf(N=3)");
}

TEST(GivenLines, AreToldFromTheSameLineInTheStudentsOwnCode) {
  const std::string given = "int main() {\nfor (;;) {\ntask();\n}\n}";
  EXPECT_THAT(
      lines_from(given, "void task() {\nfor (;;) {\n}}\nint main()\n{\n  for(;;) // go\n{ task(); } }", {}),
      ElementsAre(4, 6, 7));
  EXPECT_EQ(first_change("int a;\nint b;", "// mine\nint a; int b;\n", {}), std::nullopt);
  EXPECT_EQ(first_change("int a;\nint b;", "int a;\n\nlong b;", {}), 3);
}

TEST(AskedFiles, AreFoundUnderTheNamesThatAnLmsGivesThem) {
  const Strings asked{"board.cpp", "board-game.cpp", "board.h"};
  const Submission work = submission_from({{"Board-game (1).cpp", "int main() {}"}, {"src/board-2.cpp", ""}});
  EXPECT_EQ(handed_in_as(work, asked, "board.cpp"), "src/board-2.cpp");
  EXPECT_EQ(handed_in_as(work, asked, "board-game.cpp"), "Board-game (1).cpp");
  EXPECT_EQ(handed_in_as(work, asked, "board.h"), std::nullopt);
}

}  // namespace
}  // namespace grader::test
