#include "source/compose.hpp"

#include "source/constants.hpp"
#include "source/given_lines.hpp"
#include "source/names.hpp"
#include "source/rewrite.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

std::string with_constant(const std::string& text) {
  std::vector<Patch> patches;
  for (const ConstantsValue& each : constants_by_tokens(submission_from({{"a.cpp", text}}), {"N"}))
    patches.push_back({each.start, each.end - each.start, "5"});
  return replaced(text, patches);
}

TEST(Constants, AreChangedWhereTheyAreDefinedAndNowhereElse) {
  EXPECT_EQ(with_constant("#define N (4 + 4) // size\nint a[N];"), "#define N 5 // size\nint a[N];");
  EXPECT_EQ(with_constant("class B { static constexpr int M = 1, N{8}; }; enum { N = 2, K };"),
            "class B { static constexpr int M = 1, N{5}; }; enum { N = 5, K };");
  EXPECT_EQ(with_constant("void f(int N = 1) { N = 2; b.N = 3; const int N =\n8; }"),
            "void f(int N = 1) { N = 2; b.N = 3; const int N =\n5; }");
  EXPECT_EQ(with_constant("const int N(3); const int N(int a);"), "const int N(5); const int N(int a);");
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

TEST(Names, ThatALibraryMustNotSupply) {
  const auto of = [](const std::string& call, const Strings& functions) {
    return names_to_be_own({Snippet::Kind::call, call}, {}, functions);
  };
  EXPECT_THAT(of("gcd(12, 18)", {}), ElementsAre("gcd"));
  EXPECT_THAT(of("len(items)", {}), IsEmpty());
  EXPECT_THAT(of("abs(gcd(sum, std::max(1, Stack().size())))",
                 {"gcd(int, int)", "sum()", "max(int)", "size()", "Stack"}),
              ElementsAre("gcd", "Stack"));
}

}  // namespace
}  // namespace grader::test
