#include "gradebook/weighted_mean.hpp"

#include "support/values.hpp"

namespace grader::test {
namespace {

TEST(WeightedMean, DropsByPercentageAndOfTwoAsLowTheHeavier) {
  const MeanOfTheRest mean = mean_without_lowest({{40, 1}, {100, 2}, {40, 3}}, 1);
  EXPECT_EQ(mean.percent, 80);
  EXPECT_THAT(mean.dropped, ElementsAre(false, false, true));
  EXPECT_THAT(mean_without_lowest({{33.33333, 1}, {100.0 / 3, 2}}, 1).dropped, ElementsAre(false, true));
}

TEST(WeightedMean, KeepsOneAndWastesNoDropOnWhatDoesNotCount) {
  EXPECT_EQ(mean_without_lowest({{50}, {70}}, 5).percent, 70);
  EXPECT_THAT(mean_without_lowest({{0, 0}, {50}, {70}}, 1).dropped, ElementsAre(false, true, false));
  EXPECT_EQ(mean_without_lowest({{80, 0}}, 0).percent, std::nullopt);
}

}  // namespace
}  // namespace grader::test
