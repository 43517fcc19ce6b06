#pragma once

#include <cstdint>
#include <memory>

#include "examine/examiner.hpp"
#include "explore/improviser.hpp"
#include "explore/patterns.hpp"

namespace grader {

// A dialogue with the reference, and the case that asks the same of a candidate.
struct Exploration {
  Case wanted;
  Transcript dialogue;
};

// Plays the reference to find new dialogues. Any number of threads may use it.
class Explorer {
 public:
  Explorer(Examiner& examiner, std::uint64_t seed);

  // Dialogue number `index` of this seed, unless it did not end properly or had input that the task excludes.
  std::optional<Exploration> explore(std::size_t index);
  // The calls that explore() tries, for a candidate to build together.
  [[nodiscard]] const std::vector<Case>& calls() const { return calls_; }
  // The first number for which there is nothing left to explore.
  [[nodiscard]] std::size_t end() const { return models_.empty() ? calls_.size() : SIZE_MAX; }

  // The same for given input, under the conditions of `like`. With a seed, the dialogue is improvised to its
  // end.
  std::optional<Exploration> replay(const Case& like, Strings input,
                                    std::optional<std::uint64_t> improvise = std::nullopt);

  // Whether the reference passes the case again, even with other leftovers in its memory.
  bool repeats(const Case& wanted);
  // Whether the sanitizers find nothing wrong with the reference on it.
  bool is_well_defined(const Case& wanted);

 private:
  std::optional<Exploration> play(const Case& like, Strings input, std::optional<Improviser> improviser);

  std::optional<Exploration> play_call(const Case& call);

  Subject& reference_;
  std::uint64_t seed_;
  std::vector<Case> models_;
  std::vector<Case> calls_;
  std::vector<KnownHole> holes_;
  std::unique_ptr<Knowledge> knowledge_;
  std::unique_ptr<Subject> sanitized_;
};

// "gcd(12, 18)", or the typed lines.
std::string what_is_tried(const Case& wanted);

// Less those on which the sanitizers fault the reference.
std::vector<Case> without_misuse(Examiner& examiner, std::vector<Case> cases);

// Orders dialogues so that each of the first few shows most that is new, and the rest are shortest first.
void put_the_most_varied_first(std::vector<Case>& cases);

// Up to `count` new cases, chosen for showing behaviour that the suite and the others do not.
std::vector<Case> generate_cases(Examiner& examiner, std::size_t count, std::uint64_t seed);

}  // namespace grader
