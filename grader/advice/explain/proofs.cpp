#include "explain/proofs.hpp"

#include "explain/leads.hpp"
#include "repair/drafts.hpp"

namespace grader {
namespace {

// A new or moved statement, or an odd change, can fit almost any few cases.
std::size_t inputs_needed_by(const Tweak& tweak) {
  if (tweak.rarity <= 1) return 1;
  return changes_the_flow(tweak.kind) || tweak.rarity > 4 ? 4 : 2;
}

Tweak together(Tweak tweak, const std::vector<Tweak>& others) {
  for (const Tweak& other : others) {
    if (other.place.file == tweak.place.file) append(tweak.patches, other.patches);
  }
  std::ranges::stable_sort(tweak.patches, {}, &Patch::offset);
  tweak.patches.erase(std::unique(tweak.patches.begin(), tweak.patches.end()), tweak.patches.end());
  return tweak;
}

}  // namespace

Prover::Prover(const Mistake& mistake, const std::vector<Mistake>& all, const Inquiry& inquiry)
    : mistake_(mistake), inquiry_(inquiry), is_first_(&mistake == &all.front()) {
  std::vector<std::size_t> spoilt;
  for (const Mistake& other : all) {
    if (&other == &mistake) continue;
    const auto guesses =
        is_textual(other) && !is_textual(mistake) ? guesses_for(other, inquiry) : std::vector<Tweak>{};
    if (guesses.empty()) {
      append(spoilt, other.cases);
    } else {
      other_texts_.push_back(guesses.front());
    }
  }
  can_stand_alone_ = !has(spoilt, mistake.example);
  const bool may_use_hidden = inquiry.cases[mistake.example].wanted.hidden;
  for (std::size_t i = 0; !spoilt.empty() && i < inquiry.cases.size(); ++i) {
    const CaseStory& story = inquiry.cases[i];
    if ((story.passed() || has(mistake.cases, i)) && !has(spoilt, i) &&
        (may_use_hidden || !story.wanted.hidden))
      own_cases_.push_back(story.wanted.name);
  }
}

bool Prover::may_hold(const Tried& tried) const {
  // As far as a tweak can get while there is a slip in the text.
  constexpr double all_but_slips = 0.89;
  return tried.is_flawless() || (!other_texts_.empty() && tried.broken == 0 && tried.gain >= all_but_slips);
}

Prover::Outcome Prover::verify(const Tried& tried, const Tweak& tweak, Strings cases, bool is_whole) {
  const Probe* probe = inquiry_.prober({.kind = Ask::Kind::verify,
                                        .case_name = inquiry_.cases[mistake_.example].wanted.name,
                                        .lead = {.passing = std::move(cases)},
                                        .tweak = tweak});
  if (probe == nullptr) return Outcome::untested;
  if (probe->misuse) return Outcome::reads_unset_memory;
  if (!probe->is_a_fix) return probe->passed.empty() ? Outcome::fails : Outcome::differs_from_reference;
  proof_ = Proof{tried, is_whole, probe->passed.size() >= inputs_needed_by(tried.tweak)};
  return Outcome::holds;
}

Prover::Outcome Prover::test(const Tried& tried) {
  const std::size_t most_tested = is_first_ ? 5 : 2;
  if (proof_ || tested_.size() == most_tested || has(tested_, tried.tweak.patches)) return Outcome::untested;
  tested_.push_back(tried.tweak.patches);
  // What mends everything mends the first mistake too, so it is looked for only there.
  const Outcome whole =
      is_first_ && tried.is_flawless() ? verify(tried, tried.tweak, {}, true) : Outcome::fails;
  const bool has_others = !other_texts_.empty() || !own_cases_.empty();
  if (whole != Outcome::fails || !has_others || !can_stand_alone_ || is_textual(mistake_)) return whole;
  return verify(tried, together(tried.tweak, other_texts_), own_cases_, false);
}

}  // namespace grader
