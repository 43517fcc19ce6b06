#include "gradebook/late_days.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

using Wait = Spending::Wait;

TEST(LateDays, GoToEachInTurnUntilTheyRunOut) {
  EXPECT_THAT(spend_late_days(3, {{9, 10}, {10}, {7, 8, 9, 10}, {9, 10}}),
              ElementsAre(Spending{1}, Spending{0}, Spending{2}, Spending{0}));
}

TEST(LateDays, AreKeptWhereTheyWouldGainNothing) {
  EXPECT_THAT(spend_late_days(2, {{0, 0}, {0, 0, 0, 7}, {8, 5}, {0, 0, 7, 8}}),
              ElementsAre(Spending{0}, Spending{0}, Spending{0}, Spending{2}));
  EXPECT_THAT(spend_late_days(3, {{5, 8, 8, 8}}), ElementsAre(Spending{1}));
}

TEST(LateDays, AMarkThatWaitsHoldsUpOnlyThoseThatItCouldChange) {
  EXPECT_THAT(spend_late_days(2, {{std::nullopt, std::nullopt}, {9, 10}, {10}, {9, 10}}),
              ElementsAre(Spending{0, Wait::for_a_person, 1}, Spending{1}, Spending{0},
                          Spending{1, Wait::for_the_bank, 1}));
  EXPECT_THAT(spend_late_days(1, {{std::nullopt}, {9, 10}}),
              ElementsAre(Spending{0, Wait::for_a_person, 0}, Spending{1}));
}

TEST(LateDays, AZeroPastTheCutoffWaitsIfADayWouldBringItBackUnmarked) {
  EXPECT_THAT(spend_late_days(1, {{0, std::nullopt}}), ElementsAre(Spending{1, Wait::for_a_person, 1}));
  EXPECT_THAT(spend_late_days(0, {{0, std::nullopt}}), ElementsAre(Spending{0}));
}

}  // namespace
}  // namespace grader::test
