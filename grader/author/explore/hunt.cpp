#include "explore/hunt.hpp"

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>

#include "judge/judge.hpp"
#include "os/parallel.hpp"
#include "text/digest.hpp"

namespace grader {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t early_lines = 3;

class Shrinker {
 public:
  Shrinker(Explorer& explorer, Subject& candidate) : explorer_(explorer), candidate_(candidate) {}

  Case run(const Case& failing) {
    Case best = without_spare_lines(failing);
    while (auto fewer = with_one_item_fewer(best)) best = std::move(*fewer);
    while (auto smaller = with_a_smaller_number(best)) best = std::move(*smaller);
    return best;
  }

 private:
  bool may_go_on() { return attempts_left_-- > 0 && Clock::now() < deadline_; }

  std::optional<Case> failing_replay(const Case& like, Strings input,
                                     std::optional<std::uint64_t> improvise) {
    auto found = explorer_.replay(like, std::move(input), improvise);
    if (!found || passes(found->wanted, candidate_.run(found->wanted))) return std::nullopt;
    return std::move(found->wanted);
  }

  // Runs of two to four lines are tried at every place, because turns and menus come in such rounds.
  Case without_spare_lines(Case best) {
    for (std::size_t before = SIZE_MAX; best.input.size() < before;) {
      before = best.input.size();
      for (std::size_t size = std::max<std::size_t>(before / 4, 4); size > 0;
           size = size > 8 ? size / 2 : std::min<std::size_t>(size - 1, 4)) {
        for (std::size_t at = 0; at + size <= best.input.size() && may_go_on();) {
          Strings input = best.input;
          input.erase(input.begin() + static_cast<std::ptrdiff_t>(at),
                      input.begin() + static_cast<std::ptrdiff_t>(at + size));
          if (auto shorter = failing_replay(best, input, std::nullopt)) {
            best = std::move(*shorter);
          } else {
            at += size > 4 ? size / 2 : 1;
          }
        }
      }
    }
    return best;
  }

  // An early number may count the lines that follow, and then the two must shrink together.
  std::optional<Case> with_one_item_fewer(const Case& best) {
    const std::size_t size = best.input.size();
    for (std::size_t at = 0; at < std::min(size, early_lines); ++at) {
      const std::size_t count = parse_number<std::size_t>(best.input[at]).value_or(0);
      constexpr std::size_t most_lines_after_the_items = 2;
      if (count < 2 || at + count >= size || at + count + 1 + most_lines_after_the_items < size) continue;
      for (std::size_t item = at + 1; item <= at + count && may_go_on(); ++item) {
        Strings input = best.input;
        input[at] = std::to_string(count - 1);
        input.erase(input.begin() + static_cast<std::ptrdiff_t>(item));
        if (auto shorter = failing_replay(best, input, std::nullopt)) return shorter;
      }
    }
    return std::nullopt;
  }

  // An early number often says how long the dialogue is. With a smaller one, the rest must be played anew.
  std::optional<Case> with_a_smaller_number(const Case& best) {
    constexpr std::uint64_t endings_tried = 8;
    for (std::size_t at = 0; at < std::min(best.input.size() - 1, early_lines) && !best.input.empty(); ++at) {
      const long long value = parse_number<long long>(best.input[at]).value_or(0);
      for (const long long smaller : value > 2 && value <= static_cast<long long>(best.input.size())
                                         ? std::set{2LL, (value + 1) / 2, value - 1}
                                         : std::set<long long>{}) {
        Strings input(best.input.begin(), best.input.begin() + static_cast<std::ptrdiff_t>(at));
        input.push_back(std::to_string(smaller));
        for (std::uint64_t seed = 0; seed < endings_tried && may_go_on(); ++seed) {
          const auto failing = failing_replay(best, input, seed);
          if (!failing) continue;
          Case shorter = without_spare_lines(*failing);
          if (shorter.input.size() < best.input.size()) return shorter;
          break;
        }
      }
    }
    return std::nullopt;
  }

  Explorer& explorer_;
  Subject& candidate_;
  int attempts_left_ = 700;
  // Only a candidate that is slow to fail gets this far.
  Clock::time_point deadline_ = Clock::now() + std::chrono::seconds(4);
};

}  // namespace

bool tells_apart(Explorer& explorer, Subject& candidate, const Case& wanted) {
  return candidate.build_for(wanted).built.ok && !passes(wanted, candidate.run(wanted)) &&
         explorer.repeats(wanted) && explorer.is_well_defined(wanted);
}

Case shrink(Explorer& explorer, Subject& candidate, const Case& failing) {
  if (failing.input.empty()) return failing;
  Case shorter = Shrinker(explorer, candidate).run(failing);
  return tells_apart(explorer, candidate, shorter) ? shorter : failing;
}

Hunt hunt(Explorer& explorer, Subject& candidate, const std::vector<Case>& known, HuntBudget budget,
          unsigned jobs) {
  // Numbers are handed out in order and the lowest failure wins, so the result does not depend on the
  // threads.
  std::atomic<std::size_t> next = 0;
  candidate.prepare(explorer.calls());
  std::map<std::string, std::size_t> played;  // each dialogue, with the lowest number that it came under
  std::mutex mutex;
  std::map<std::size_t, Case> failures;
  std::atomic<bool> found = false;
  const auto is_new = [&](const Case& wanted, std::size_t index) {
    std::string key = digest_of(wanted.input, wanted.conditions, wanted.snippet, wanted.group);
    const std::scoped_lock lock(mutex);
    std::size_t& lowest = played.try_emplace(std::move(key), index).first->second;
    lowest = std::min(lowest, index);
    return lowest == index;
  };
  parallel_for(jobs, jobs, [&](std::size_t) {
    while (!found && Clock::now() < budget.deadline) {
      const std::size_t index = next++;
      if (index >= budget.tries || (index >= known.size() && index - known.size() >= explorer.end())) break;
      std::optional<Case> wanted;
      if (index < known.size()) {
        if (!known[index].hidden && !known[index].test_set) wanted = known[index];
      } else if (auto explored = explorer.explore(index - known.size())) {
        wanted = std::move(explored->wanted);
      }
      if (!wanted || !is_new(*wanted, index) || !tells_apart(explorer, candidate, *wanted)) continue;
      const std::scoped_lock lock(mutex);
      failures.emplace(index, std::move(*wanted));
      found = true;
    }
  });
  if (failures.empty()) return {std::nullopt, played.size()};
  return {shrink(explorer, candidate, failures.begin()->second), played.size()};
}

}  // namespace grader
