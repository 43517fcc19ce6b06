#pragma once

#include <optional>
#include <vector>

namespace grader {

// A mark with no late day, with one, and so on. Nothing where it waits for a person. Never empty.
using ScoresByDays = std::vector<std::optional<double>>;

struct Spending {
  enum class Wait { none, for_a_person, for_the_bank };

  // Which of the scores it comes to, or is waiting for.
  std::size_t days = 0;
  Wait wait = Wait::none;
  // While it waits, the most that it may take.
  std::size_t held = 0;

  bool operator==(const Spending&) const = default;
};

// Each in turn takes the fewest days that give it the best mark within reach. One that waits for a person may
// yet take some, so a later one waits too if that would change its mark.
std::vector<Spending> spend_late_days(std::size_t bank, const std::vector<ScoresByDays>& works);

}  // namespace grader
