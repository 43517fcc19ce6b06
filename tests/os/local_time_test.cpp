#include "os/local_time.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(Times, ADateAloneIsTheEndOfThatDay) {
  EXPECT_EQ(parse_time("2025-03-04", ""), parse_time("2025-03-04 23:59:00", "") + 59);
  EXPECT_THAT(complaint_of([] { parse_time("2025-02-30", "--due"); }),
              HasSubstr("--due cannot be \"2025-02-30\""));
}

TEST(Times, AreReadAsSpreadsheetsWriteThem) {
  for (const char* text :
       {"2026-10-13T21:05", "2026-10-13-21-05", "2026/10/13 21:05", "13/10/2026 21:05", "10/13/26 9:05 PM",
        "13.10.2026 21:05", "13-Oct-26 21:05", "Oct 13, 2026 9:05pm", "Tuesday, 13 October 2026, 21:05"})
    EXPECT_EQ(parse_time(text, ""), from_local_time("2026-10-13 21:05:59")) << text;
  EXPECT_EQ(parse_time("1970-01-02 02:00:00 +02:00", ""), 86'400);
  EXPECT_EQ(parse_time("1970-01-02T00:00:00Z", ""), 86'400);
}

TEST(Times, AreWrittenAsTheyWereReadInEitherSeason) {
  for (const std::string text : {"2025-01-04 11:59:00", "2025-07-04 11:59:00"})
    EXPECT_EQ(local_time_text(parse_time(text, "")), text);
}

TEST(Times, ThatCanBeReadTwoWaysAreRefused) {
  EXPECT_THAT(complaint_of([] { parse_time("10/12/2026", "due"); }),
              HasSubstr("could have the day or the month first"));
  EXPECT_EQ(parse_time("10/10/2026", ""), parse_time("2026-10-10", ""));
}

}  // namespace
}  // namespace grader::test
