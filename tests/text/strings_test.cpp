#include "support/values.hpp"
#include "text/digest.hpp"
#include "text/paths.hpp"
#include "text/unicode.hpp"

namespace grader::test {
namespace {

TEST(Strings, AFinalNewlineStartsNoLine) {
  EXPECT_THAT(lines_of("a\n\nb\n"), ElementsAre("a", "", "b"));
  EXPECT_THAT(lines_of(""), IsEmpty());
}

TEST(Strings, NumbersInNamesSortByValue) {
  EXPECT_TRUE(natural_less("case2", "case10"));
  EXPECT_FALSE(natural_less("case10", "case2"));
}

TEST(Strings, UsersTextStaysText) {
  EXPECT_EQ(visible("a\x1b[2J\xff\u00a0\n"), R"(a\x1b[2J\xff<U+00A0>\n)");
  EXPECT_EQ(shell_word("it's $x"), R"('it'\''s $x')");
}

TEST(Paths, OnlyARelativePathWithoutParentsStaysInside) {
  EXPECT_TRUE(stays_inside("a/..b/c"));
  for (const char* path : {"", "/a", "../a", "a/../b"}) EXPECT_FALSE(stays_inside(path)) << path;
  EXPECT_EQ(normal_path("./a//b/../c"), "a/c");
  EXPECT_EQ(extension_of("a.d/Main.CPP"), ".cpp");
  EXPECT_EQ(extension_of("a.d/.hidden"), "");
}

TEST(Digests, TellApartWhatOnlyRunsTogetherTheSame) {
  EXPECT_NE(digest_of("ab", "c"), digest_of("a", "bc"));
  EXPECT_NE(digest_of(Strings{"a"}, Strings{}), digest_of(Strings{}, Strings{"a"}));
  // Results folders name their files by this.
  EXPECT_EQ(digest_of("ada-example"), "11259c967a1d7dd5a0981497271fdf0f");
}

}  // namespace
}  // namespace grader::test
