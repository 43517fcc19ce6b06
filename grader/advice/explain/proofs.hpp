#pragma once

#include "explain/inquiry.hpp"

namespace grader {

// A tweak that was built and judged as usual, and is sound.
struct Proof {
  Tried tried;
  // Every case passes. Otherwise those of one mistake do, and all that passed before.
  bool is_whole = false;
  // It passed on more inputs than such a tweak would by chance.
  bool is_convincing = false;
};

// Puts tweaks to the test, on behalf of one of the mistakes.
class Prover {
 public:
  enum class Outcome { untested, fails, reads_unset_memory, differs_from_reference, holds };

  Prover(const Mistake& mistake, const std::vector<Mistake>& all, const Inquiry& inquiry);

  // Only a few are tested, and none once one holds.
  Outcome test(const Tried& tried);
  // Whether its trials give it a chance.
  [[nodiscard]] bool may_hold(const Tried& tried) const;
  [[nodiscard]] const std::optional<Proof>& proof() const { return proof_; }

 private:
  // With no `cases`, on all of them.
  Outcome verify(const Tried& tried, const Tweak& tweak, Strings cases, bool is_whole);

  const Mistake& mistake_;
  const Inquiry& inquiry_;
  bool is_first_;
  // What the other mistakes need, where that is only a change of text.
  std::vector<Tweak> other_texts_;
  // The cases that can pass while the remaining mistakes stay. Empty if there are no such mistakes.
  Strings own_cases_;
  bool can_stand_alone_ = true;
  std::vector<std::vector<Patch>> tested_;
  std::optional<Proof> proof_;
};

}  // namespace grader
