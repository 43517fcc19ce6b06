#include "gradebook/weighted_mean.hpp"

#include <algorithm>
#include <cmath>

namespace grader {

MeanOfTheRest mean_without_lowest(const std::vector<Weighted>& marks, std::size_t to_drop) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (marks[i].weight > 0) order.push_back(i);
  }
  // Marks are kept to six places, so 1 of 3 and 3.333333 of 10 must count as equal.
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    return std::pair(std::llround(marks[i].percent * 1e3), -marks[i].weight);
  });
  MeanOfTheRest mean{.dropped = std::vector<bool>(marks.size())};
  double sum = 0;
  double weights = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const Weighted& mark = marks[order[rank]];
    if (rank < to_drop && rank + 1 < order.size()) {
      mean.dropped[order[rank]] = true;
      continue;
    }
    sum += mark.weight * mark.percent;
    weights += mark.weight;
  }
  if (weights > 0) mean.percent = sum / weights;
  return mean;
}

}  // namespace grader
