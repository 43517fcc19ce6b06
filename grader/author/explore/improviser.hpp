#pragma once

#include <cstdint>
#include <iterator>
#include <map>
#include <random>

#include "explore/knowledge.hpp"

namespace grader {

enum class Boldness {
  // Only ordinary answers, of the size that the examples have.
  careful,
  modest,
  // Larger numbers too.
  bold,
};

// Answers the prompts of one dialogue. The same seed gives the same answers on any machine.
class Improviser {
 public:
  Improviser(const Knowledge& knowledge, std::uint64_t seed, Boldness boldness);

  std::optional<std::string> operator()(const Transcript& so_far);

 private:
  struct Attempt {
    long long value;
    std::string reaction;
  };

  long long between(long long low, long long high);
  bool chance(int percent) { return between(1, 100) <= percent; }
  template <typename List>
  auto pick(const List& list) {
    return *std::next(std::begin(list), between(0, static_cast<long long>(std::size(list)) - 1));
  }

  std::string propose(const Prompt& prompt, const Transcript& so_far);

  long long in_range(Range range, const Prompt& prompt, const Examples* examples, const Transcript& so_far);
  long long near_examples(const Prompt& prompt, const Examples* examples, const Transcript& so_far);
  std::optional<long long> on_a_boundary(Range range);
  void remember(const Prompt& prompt, const Transcript& so_far);

  const Knowledge& knowledge_;
  std::mt19937_64 random_;
  Boldness boldness_;
  // Each dialogue has a temperament of its own, so that rare runs of one kind of answer do occur.
  int daring_percent_;
  int edge_percent_;
  int searching_percent_;
  int repeat_percent_;
  // The latest answers to prompts with the same range.
  std::optional<Range> searched_range_;
  std::vector<Attempt> attempts_;
  std::map<std::string, std::string> last_answers_;
};

}  // namespace grader
