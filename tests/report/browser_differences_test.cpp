#include "report/browser_differences.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(BrowserDifferences, AreNamedWhereTheSourcePointsToOne) {
  const auto doubts = [](const std::string& body) {
    return join(doubts_in_a_browser(submission_from({{"a.c", "int main() { " + body + " }"}}),
                                    {.built = true, .all_built = true}, {}),
                "\n");
  };
  EXPECT_THAT(doubts("long n;"), HasSubstr("32 bits"));
  EXPECT_THAT(doubts("f(rand() % 6, 1 + rand());"), HasSubstr("from the left"));
  EXPECT_EQ(doubts("long long n; long double x; /* long */ f(rand() + rand(), g(1));"), "");
}

TEST(BrowserDifferences, AnIncludeThatOnlyClangSuppliesIsAskedFor) {
  const auto asked = [](const std::string& start) {
    return includes_that_gcc_will_miss(
        submission_from({{"a.cpp", start + "\nint main() { int floor = pow(2, 1); }"}}));
  };
  EXPECT_THAT(asked("#include <iostream>"), ElementsAre(HasSubstr("<cmath> for `pow`")));
  EXPECT_THAT(asked("#include <math.h>"), IsEmpty());
  EXPECT_THAT(asked("int pow(int a, int b) { return a; }"), IsEmpty());
}

}  // namespace
}  // namespace grader::test
