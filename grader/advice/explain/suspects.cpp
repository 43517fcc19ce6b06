#include "explain/suspects.hpp"

#include <stdexcept>

#include "explain/leads.hpp"
#include "explain/lineup.hpp"
#include "explain/statements.hpp"
#include "repair/proposals.hpp"
#include "repair/search.hpp"
#include "text/regex.hpp"

namespace grader {
namespace {

constexpr std::size_t most_mistakes_searched = 3;
constexpr std::size_t most_verified = 5;
constexpr std::size_t most_mistakes_named = 10;

Fractions fractions_in(const Case& wanted) {
  static const RE2 fraction(R"(\d\.\d*[1-9])", RE2::Latin1);
  return {RE2::PartialMatch(join(wanted.input, " "), fraction),
          RE2::PartialMatch(wanted.expected.output + wanted.returns.value_or(""), fraction)};
}

// Among a thousand tweaks some help by chance, and a new or moved statement can fit almost any few cases.
double trust_in(const Tried& tried) {
  constexpr std::size_t convincing_cases = 4;
  const bool is_convincing = tried.is_flawless() && tried.failing + tried.passing >= convincing_cases;
  return is_convincing ? 1 : changes_the_flow(tried.tweak.kind) ? 0.62 : 0.8;
}

class Detective {
 public:
  Detective(std::vector<Mistake>& mistakes, const Inquiry& inquiry, const Submission& submission)
      : mistakes_(mistakes), inquiry_(inquiry), submission_(submission) {}

  void investigate(Mistake& mistake) {
    point_within_statement(mistake, inquiry_);
    Lineup lineup(mistake, inquiry_);
    lineup.add_pointers();
    lineup.add_remarks();
    if (is_textual(mistake)) try_the_text(mistake, lineup);
    // A slip that no change of text mends may be a statement in the wrong place.
    const bool is_open =
        !is_textual(mistake) || (!proof_ && (mistakes_.size() == 1 || mistake.pointers.empty()));
    if (is_open && mistake.fault.kind != Fault::Kind::build) try_the_logic(mistake, lineup);
    if (proof_) {
      lineup.add_proof(*proof_);
      mistake.fix = fix_from(proof_->tweak, submission_.text_of(proof_->tweak.place.file));
      mistake.fix->cell = submission_.cell_of(mistake.fix->place);
      mistake.fix->place.file = submission_.shown(mistake.fix->place.file);
    }
    mistake.suspects = lineup.likeliest();
  }

 private:
  // A fix mends the first mistake too, so it is looked for only there.
  void verify(const Tried& tried, const Mistake& mistake) {
    if (proof_ || &mistake != &mistakes_.front() || verified_.size() == most_verified ||
        has(verified_, tried.tweak.patches))
      return;
    verified_.push_back(tried.tweak.patches);
    const Probe* probe = inquiry_.prober({.kind = Ask::Kind::verify,
                                          .case_name = inquiry_.cases[mistake.example].wanted.name,
                                          .tweak = tried.tweak});
    if (probe != nullptr && probe->is_a_fix) proof_ = tried;
  }

  void try_the_text(const Mistake& mistake, Lineup& lineup) {
    const auto guesses = guesses_for(mistake, inquiry_);
    if (guesses.empty()) return;
    lineup.add(guesses.front().place, 0.85, guesses.front());
    if (mistakes_.size() == 1) verify({guesses.front()}, mistake);
  }

  void try_the_logic(const Mistake& mistake, Lineup& lineup) {
    const Case& example = inquiry_.cases[mistake.example].wanted;
    const auto doubts = is_textual(mistake) ? std::vector<Tweak>{}
                                            : doubtful_declarations(submission_, fractions_in(example));
    const auto is_likely = [](const Tweak& doubt) { return doubt.rarity <= 2; };
    if (!doubts.empty() && is_likely(doubts.front())) verify({doubts.front()}, mistake);
    const auto lead =
        proof_ || searches_ == most_mistakes_searched ? std::nullopt : lead_for(mistake, mistakes_, inquiry_);
    searches_ += lead ? 1U : 0U;
    const Probe* probe =
        lead ? inquiry_.prober({.kind = Ask::Kind::search, .case_name = example.name, .lead = *lead})
             : nullptr;
    const Probe found = probe == nullptr ? Probe{} : *probe;
    for (const Tried& tried : found.tried) {
      if (tried.is_flawless()) verify(tried, mistake);
      lineup.add(tried.tweak.place, (is_textual(mistake) ? 0.7 : 1) * trust_in(tried) * promise_of(tried),
                 tried);
    }
    if (is_textual(mistake)) return;
    for (const Tweak& doubt : doubts) {
      verify({doubt}, mistake);
      if (doubt.kind != Tweak::Kind::misplaced && doubt.kind != Tweak::Kind::no_first_value)
        lineup.add(doubt.place, is_likely(doubt) ? 0.48 : 0.25, doubt);
    }
    lineup.add_warnings(found.steps);
    lineup.add_steps(found.steps);
  }

  const std::vector<Mistake>& mistakes_;
  const Inquiry& inquiry_;
  const Submission& submission_;
  std::optional<Tried> proof_;
  std::vector<std::vector<Patch>> verified_;
  std::size_t searches_ = 0;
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
