#include "report/word_fault.hpp"
#include "support/values.hpp"

namespace grader::test {
namespace {

std::string told(const std::string& expected, const std::string& actual) {
  return word(story(expected, actual).faults.at(0)).message;
}

TEST(Wildcards, DoNotSwallowAWrongAnswer) {
  const std::string expected = "{{.*}}<<2 8 6>>\n{{(?s).*}}6 lies in the middle\n";
  const CaseStory wrong = story(expected, "Three numbers: <<2 8 6>>\n8 lies in the middle\n");
  ASSERT_EQ(wrong.faults.size(), 1);
  EXPECT_EQ(wrong.faults[0].cause, Cause::number);
  EXPECT_THAT(word(wrong.faults[0]).message, HasSubstr("should be 6, not 8"));
  EXPECT_EQ(told(expected, "Three numbers: <<2 8 6>>\nNo idea\n"),
            R"(Your program printed "No idea" where "6 lies in the middle" was expected.)");
  EXPECT_THAT(told(expected, "Three numbers: <<2 8 6>>\n"), HasSubstr("ended too soon"));
}

TEST(Wildcards, AreNotBlamedForThePatternBetweenThem) {
  EXPECT_EQ(told("{{(?s:.*)}}{{(?m:Sum: +5)}}{{(?s:.*)}}", "Two numbers?\nSum: -1\nBye\n"),
            R"(Your program prints nothing that fits the pattern "Sum: +5"; it printed "Sum: -1".)");
}

}  // namespace
}  // namespace grader::test
