#pragma once

#include <optional>
#include <vector>

namespace grader {

struct Weighted {
  double percent = 0;
  // One with none has no part in the mean, and is never dropped.
  double weight = 1;
};

struct MeanOfTheRest {
  // Nothing if none has a weight.
  std::optional<double> percent;
  std::vector<bool> dropped;
};

// The lowest go first: of two as low the heavier, and then the earlier. One always stays.
MeanOfTheRest mean_without_lowest(const std::vector<Weighted>& marks, std::size_t to_drop);

}  // namespace grader
