#include "mark/lateness.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

constexpr Seconds an_hour = 3600;
constexpr Instant midnight = 1000 * 24 * an_hour;

// The deadline is the last second before midnight.
long long days_late(Seconds after_midnight, Seconds change_at, Seconds forward, const Rubric& rubric = {}) {
  const Roll roll{.due = midnight - 1, .clock_changes = {{midnight + change_at, forward}}};
  return lateness_of({.handed_in = midnight + after_midnight}, roll, rubric, {}).days_begun();
}

TEST(LateDays, EndAtTheDeadlinesTimeOnTheClocks) {
  for (const Seconds forward : {-an_hour, an_hour, an_hour / 2, Seconds{0}}) {
    for (const long long days : {1, 2, 30}) {
      const Seconds end = days * 24 * an_hour - forward;
      EXPECT_EQ(days_late(end - 1, 2 * an_hour, forward), days) << forward;
      EXPECT_EQ(days_late(end, 2 * an_hour, forward), days + 1) << forward;
    }
  }
}

TEST(LateDays, AreNotMovedByAChangeBeforeTheDeadlineOrAfterThem) {
  for (const Seconds change_at : {-2 * an_hour, 26 * an_hour}) {
    EXPECT_EQ(days_late(24 * an_hour - 1, change_at, -an_hour), 1);
    EXPECT_EQ(days_late(24 * an_hour, change_at, -an_hour), 2);
  }
}

TEST(LateDays, IncludeTheHourThatComesTwiceAtTheirEnd) {
  EXPECT_EQ(days_late(25 * an_hour - 1, 24 * an_hour, -an_hour), 1);
  EXPECT_EQ(days_late(25 * an_hour, 24 * an_hour, -an_hour), 2);
}

TEST(LateDays, AGraceOfMinutesIsTimeThatPassesAndOneOfDaysIsNot) {
  const Rubric minutes{.late = LatePolicy{.grace = 600}};
  EXPECT_EQ(days_late(300, 60, an_hour, minutes), 0);
  EXPECT_EQ(days_late(900, 60, -an_hour, minutes), 1);
  const Rubric a_day{.late = LatePolicy{.grace = 24 * an_hour}};
  EXPECT_EQ(days_late(25 * an_hour - 1, 2 * an_hour, -an_hour, a_day), 0);
  EXPECT_EQ(days_late(23 * an_hour, 2 * an_hour, an_hour, a_day), 2);
}

}  // namespace
}  // namespace grader::test
