#include "mutate/mutations.hpp"

#include "source/source_file.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

Strings changes_to(const std::string& source, const std::string& comment = "//", bool with_main = true) {
  Submission reference{.files = {{"model", read_source(source)}}};
  reference.language.syntax = {comment, comment == "#" ? Syntax::Blocks::indented : Syntax::Blocks::braces};
  Strings changes;
  for (const Mutation& each : mutations_of(reference, with_main)) changes.push_back(each.description);
  return changes;
}

TEST(Mutations, ChangeCodeAndNeverAComment) {
  EXPECT_THAT(changes_to("int f(int n) { return n >= 5; } // n < 7"),
              ElementsAre("`>=` became `>`", "`>=` became `<=`", "`5` became `4`", "`5` became `6`"));
}

TEST(Mutations, ReachConstantsTextAndOperandsOfAnyType) {
  EXPECT_THAT(changes_to("const int most = 9;\nvoid f(Point p) {\n  const int sizes[] = {20};\n"
                         "  if (p.x < p.y) throw Odd();\n  p.x += p.y * p.z;\n  puts(\"Hi\");\n}\n"),
              IsSupersetOf({"`9` became `10`", "`20` became `21`", "`<` became `<=`",
                            "dropped `throw Odd();`", "`+=` became `=`", "`*` became `+`",
                            R"(`"Hi"` became `"xHi"`)", R"(dropped `puts("Hi");`)"}));
}

TEST(Mutations, LeaveADocstringAlone) {
  EXPECT_THAT(changes_to("def f(a, b):\n    \"\"\"Divides.\"\"\"\n    return a // b\n", "#"),
              ElementsAre("`//` became `/`"));
}

TEST(Mutations, SpareAMainProgramThatNoCaseRuns) {
  const std::string in_c = "int f(void) { return 0; } int main(void) { return f() + 7; }";
  EXPECT_THAT(changes_to(in_c), Contains("`7` became `8`"));
  EXPECT_THAT(changes_to(in_c, "//", false), ElementsAre("`0` became `1`"));
  EXPECT_THAT(
      changes_to(
          "def f():\n    return 0\ndef main():\n    print(f() + 7)\nif __name__ == '__main__':\n    main()\n",
          "#", false),
      ElementsAre("`0` became `1`"));
}

}  // namespace
}  // namespace grader::test
