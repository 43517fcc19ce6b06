#include "explain/suspects.hpp"

#include <stdexcept>
#include <utility>

#include "explain/leads.hpp"
#include "explain/lineup.hpp"
#include "explain/statements.hpp"
#include "explain/text_tweaks.hpp"
#include "explain/worked_out.hpp"
#include "repair/proposals.hpp"
#include "repair/search.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

constexpr std::size_t most_mistakes_searched = 3;
constexpr std::size_t most_mistakes_named = 10;

Fractions fractions_in(const Case& wanted) {
  static const RE2 fraction(R"(\d\.\d*[1-9])", RE2::Latin1);
  return {RE2::PartialMatch(join(wanted.input, " "), fraction),
          RE2::PartialMatch(wanted.expected.output + wanted.returns.value_or(""), fraction)};
}

// Among a thousand tweaks some help by chance, and a new or moved statement can fit almost any few cases.
double weight_of(const Tried& tried, Prover::Outcome outcome) {
  if (outcome == Prover::Outcome::reads_unset_memory) return 0;
  constexpr std::size_t convincing_cases = 4;
  const bool is_convincing = tried.is_flawless() && tried.failing + tried.passing >= convincing_cases;
  const double trust = is_convincing ? 1 : changes_the_flow(tried.tweak.kind) ? 0.62 : 0.8;
  constexpr int oddest = 6;
  const double oddness = tried.tweak.rarity >= oddest ? 0.6 : tried.tweak.rarity == oddest - 1 ? 0.85 : 1;
  return (outcome == Prover::Outcome::differs_from_reference ? 0.7 : 1) * trust * oddness * promise_of(tried);
}

// Where the likeliest tweak only fits the cases, so do most that are like it. One that is made to every
// comparison has a better chance, and few can be tested.
void put_in_order_of_testing(std::vector<Tried>& found) {
  const auto breadth = [](const Tried& each) {
    return each.is_flawless() && each.tweak.kind == Tweak::Kind::comparison && each.tweak.rarity == 3
               ? each.tweak.patches.size()
               : 1;
  };
  if (!found.empty()) std::ranges::stable_sort(found.begin() + 1, found.end(), std::greater(), breadth);
}

class Detective {
 public:
  Detective(std::vector<Mistake>& mistakes, const Inquiry& inquiry, const Submission& submission)
      : mistakes_(mistakes), inquiry_(inquiry), submission_(submission) {}

  void investigate(Mistake& mistake) {
    point_within_statement(mistake, inquiry_);
    mistake.is_worked_out = only_looks_textual(mistake, inquiry_);
    Lineup lineup(mistake, inquiry_);
    Prover prover(mistake, mistakes_, inquiry_);
    lineup.add_pointers();
    lineup.add_remarks();
    if (is_textual(mistake)) try_the_text(mistake, lineup, prover);
    // A slip that no change of text mends may be a statement in the wrong place.
    const bool is_open =
        !is_textual(mistake) || (!prover.proof() && (mistakes_.size() == 1 || mistake.pointers.empty()));
    std::vector<Step> steps;
    if (!fix_ && is_open && mistake.fault.kind != Fault::Kind::build && !lineup.add_stub())
      steps = try_the_logic(mistake, lineup, prover);
    if (const auto& proof = prover.proof(); proof && proof->is_whole) fix_ = proof;
    if (const auto& proof = fix_ ? fix_ : prover.proof()) lineup.add_proof(*proof);
    if (fix_) {
      const Tweak& tweak = fix_->tried.tweak;
      Fix fix = fix_from(tweak, submission_.text_of(tweak.place.file));
      fix.cell = submission_.cell_of(fix.place);
      fix.place.file = submission_.shown(fix.place.file);
      mistake.fix = std::move(fix);
    }
    mistake.suspects = lineup.likeliest(steps);
    // The first guess is the best, and more of them would only send the student hither and thither.
    const bool is_a_guess = !mistake.suspects.empty() && mistake.suspects.front().is_weak();
    if (is_a_guess && std::exchange(has_guessed_, true)) mistake.suspects.clear();
  }

 private:
  void try_the_text(const Mistake& mistake, Lineup& lineup, Prover& prover) {
    const auto guesses = guesses_for(mistake, inquiry_);
    if (guesses.empty()) return;
    lineup.add_sure(guesses.front().place, 0.85, guesses.front());
    if (mistakes_.size() > 1) return;
    prover.test({guesses.front()});
    if (const auto everywhere = in_every_copy(guesses.front(), submission_)) prover.test({*everywhere});
  }

  // Most fixes are among the likeliest few tweaks, so the long search is made only if none of those holds.
  Probe search_from(Lead lead, const CaseStory& example, Prover prover) {
    const auto search = [&](bool is_a_glance) {
      lead.is_a_glance = is_a_glance;
      const Probe* probe =
          inquiry_.prober({.kind = Ask::Kind::search, .case_name = example.wanted.name, .lead = lead});
      Probe found = probe == nullptr ? Probe{} : *probe;
      put_in_order_of_testing(found.tried);
      return found;
    };
    // A loop that never ends is seldom mended by one of those.
    Probe glance = std::holds_alternative<Stopped>(example.actual.ending) &&
                           example.actual.ending != Ending(Stopped::diverged)
                       ? Probe{}
                       : search(true);
    const bool holds = !glance.tried.empty() && prover.test(glance.tried.front()) == Prover::Outcome::holds;
    return holds ? glance : search(false);
  }

  // Gives the example's steps, if it learns them.
  std::vector<Step> try_the_logic(const Mistake& mistake, Lineup& lineup, Prover& prover) {
    const Case& example = inquiry_.cases[mistake.example].wanted;
    const auto doubts = is_textual(mistake) ? std::vector<Tweak>{}
                                            : doubtful_declarations(submission_, fractions_in(example));
    const auto is_likely = [](const Tweak& doubt) { return doubt.rarity <= 2; };
    // What only looks like a slip mostly follows from an earlier mistake, if there is one.
    const bool may_search = searches_ < (mistake.is_worked_out ? 1 : most_mistakes_searched);
    if (may_search && !doubts.empty() && is_likely(doubts.front())) prover.test({doubts.front()});
    const auto lead = prover.proof() || !may_search ? std::nullopt : lead_for(mistake, mistakes_, inquiry_);
    searches_ += lead ? 1U : 0U;
    Probe found = lead ? search_from(*lead, inquiry_.cases[mistake.example], prover) : Probe{};
    auto outcome = Prover::Outcome::untested;
    for (const Tried& tried : found.tried) {
      // One for which no test was left is no better than the last that had one.
      const auto own = prover.may_hold(tried) ? prover.test(tried) : Prover::Outcome::fails;
      if (own != Prover::Outcome::untested || outcome != Prover::Outcome::differs_from_reference)
        outcome = own;
      lineup.add(tried.tweak.place, (is_textual(mistake) ? 0.7 : 1) * weight_of(tried, outcome), tried);
    }
    if (is_textual(mistake)) return std::move(found.steps);
    for (const Tweak& doubt : doubts) {
      if (&mistake == &mistakes_.front()) prover.test({doubt});
      if (doubt.kind != Tweak::Kind::misplaced && doubt.kind != Tweak::Kind::no_first_value)
        lineup.add(doubt.place, is_likely(doubt) ? 0.48 : 0.25, doubt);
    }
    lineup.add_warnings(found.steps);
    lineup.add_steps(found.steps);
    return std::move(found.steps);
  }

  const std::vector<Mistake>& mistakes_;
  const Inquiry& inquiry_;
  const Submission& submission_;
  // The tweak that mends every mistake.
  std::optional<Proof> fix_;
  std::size_t searches_ = 0;
  bool has_guessed_ = false;
};

}  // namespace

void name_suspects(std::vector<Mistake>& mistakes, const Inquiry& inquiry) {
  if (!inquiry.evidence.submission) return;
  Detective detective(mistakes, inquiry, *inquiry.evidence.submission);
  for (std::size_t i = 0; i < std::min(mistakes.size(), most_mistakes_named); ++i) {
    try {
      detective.investigate(mistakes[i]);
    } catch (const std::out_of_range&) {
      // Source that is beyond our reading has no suspects, and keeps its mark.
      mistakes[i].suspects.clear();
    }
  }
}

}  // namespace grader
