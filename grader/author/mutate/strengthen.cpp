#include "mutate/strengthen.hpp"

#include <set>

#include "examine/trial_bench.hpp"
#include "judge/judge.hpp"
#include "mutate/screening.hpp"
#include "os/parallel.hpp"
#include "repair/switchboard.hpp"

namespace grader {
namespace {

// Fixed, so that the suite does not depend on the number of cores.
constexpr std::size_t rounds_at_once = 4;
constexpr std::size_t most_doubts = 2;
// Far more than any first case takes, so that only a mutant that loops meets it.
constexpr Milliseconds mutants_patience = 1000;

struct Quarry {
  Mutation mutation;
  // The build of all the mutants ran it.
  bool was_tried = false;
  // Cases on which it ended otherwise there. Only a run of its own says whether that fails them.
  std::vector<std::size_t> doubts;
  bool is_caught = false;
  // Such as the `*` of a pointer. It would not build.
  bool is_in_a_declaration = false;
};

class Strengthener {
 public:
  Strengthener(Examiner& examiner, std::size_t examples, const Effort& effort)
      : examiner_(examiner),
        cases_(examiner.suite().cases),
        effort_(effort),
        source_(examiner.reference().candidate().submission()) {
    for (std::size_t i = 0; i < examples; ++i) keep(i);
  }

  Strengthened run() {
    Strengthened result;
    const std::size_t examples = kept_.size();
    if (source_ != nullptr && examples > 0) {
      const std::vector<Mutation> all =
          mutations_of(*source_, std::ranges::any_of(cases_, [](const Case& each) { return !each.snippet; }));
      const std::size_t count = std::min(all.size(), effort_.mutants);
      for (std::size_t i = 0; i < count; ++i) quarry_.push_back({all[i * all.size() / count]});
      result.untried = all.size() - count;
      try_together();
      try_each_alone(result);
    }
    for (const std::size_t index : kept_) result.cases.push_back(cases_[index]);
    result.added = kept_.size() - examples;
    return result;
  }

 private:
  // Only if the reference passes it again, with other leftovers in its memory.
  bool keep(std::size_t index) {
    if (kept_.contains(index) || unsteady_.contains(index)) return kept_.contains(index);
    RunRequest request = request_for(cases_[index]);
    request.uninitialised_byte = 0;
    const bool repeats =
        passes(cases_[index], examiner_.reference(cases_[index]).run(cases_[index], request));
    (repeats ? kept_ : unsteady_).insert(index);
    return repeats;
  }

  // A build of them all has no switch outside statements, and would run the reference in such a one's place.
  [[nodiscard]] std::vector<std::size_t> switchable(const std::vector<Proposal>& proposals) const {
    const std::string& prefix = toolchain_for(source_->language).switch_prefix;
    std::set<std::size_t> indexes;
    for (std::size_t i = 0; prefix.empty() && i < proposals.size(); ++i) indexes.insert(i);
    if (!prefix.empty()) {
      const Switchboard board = switchboard_of(*source_, proposals, prefix);
      for (const auto& [place, index] : board.owners) indexes.insert(index);
    }
    return {indexes.begin(), indexes.end()};
  }

  void try_together() {
    if (examiner_.is_plain() || toolchain_for(source_->language).allowance.screened == 0) return;
    std::vector<Proposal> proposals;
    for (const Quarry& each : quarry_) proposals.push_back(each.mutation.proposal);
    const Bench bench = bench_for(examiner_.reference(), *source_, cases_.front(), examiner_.jobs());
    if (proposals.empty() || !bench.load(proposals)) return;
    std::vector<Quarry*> owners;
    std::vector<const Mutation*> mutations;
    for (const Proposal& proposal : proposals) {
      owners.push_back(&*std::ranges::find_if(quarry_, [&](const Quarry& each) {
        return each.mutation.proposal.tweak == proposal.tweak && !has(owners, &each);
      }));
      mutations.push_back(&owners.back()->mutation);
    }
    std::vector<std::size_t> open = switchable(proposals);
    for (std::size_t i = 0; i < proposals.size(); ++i) {
      const Tweak::Kind kind = proposals[i].tweak.kind;
      owners[i]->is_in_a_declaration =
          !has(open, i) && kind != Tweak::Kind::number && kind != Tweak::Kind::text;
    }
    for (std::size_t first = 0; first < cases_.size() && !open.empty(); first += rounds_at_once) {
      std::vector<Round> rounds;
      for (std::size_t i = first; i < std::min(first + rounds_at_once, cases_.size()); ++i)
        rounds.push_back({&cases_[i], open});
      const std::vector<Trials> results = try_where_reached(bench, rounds, mutations);
      for (std::size_t i = 0; i < results.size(); ++i) {
        const Case& wanted = cases_[first + i];
        const auto& unchanged = results[i].unchanged;
        // Such a case goes otherwise with all of its input at once.
        if (!unchanged || !unchanged->exited() || prints_wrongly(wanted, *unchanged)) continue;
        for (const auto& [index, trial] : results[i].changed) {
          Quarry& mutant = *owners[index];
          mutant.was_tried = true;
          mutant.is_caught = mutant.is_caught || (prints_wrongly(wanted, trial) && keep(first + i));
          if (trial.ending != unchanged->ending) mutant.doubts.push_back(first + i);
        }
      }
      std::erase_if(open, [&](std::size_t i) {
        return owners[i]->is_caught || owners[i]->doubts.size() >= most_doubts;
      });
    }
  }

  // The kept cases come first, so that none is added needlessly.
  [[nodiscard]] std::vector<std::size_t> cases_to_try(const Quarry& mutant) const {
    std::vector<std::size_t> order = mutant.doubts;
    append(order, kept_);
    for (std::size_t i = 0; !mutant.was_tried && i < std::min(cases_.size(), 2 * effort_.builds); ++i) {
      if (!kept_.contains(i)) order.push_back(i);
    }
    return order;
  }

  void try_each_alone(Strengthened& result) {
    std::vector<Quarry*> alone;
    for (Quarry& each : quarry_) {
      if (each.is_in_a_declaration) continue;
      if (!each.is_caught && (!each.was_tried || !each.doubts.empty())) {
        alone.push_back(&each);
      } else {
        ++result.mutants;
        result.caught += each.is_caught ? 1 : 0;
      }
    }
    std::ranges::stable_sort(alone, {}, [](const Quarry* each) { return each->doubts.empty(); });
    result.untried += alone.size() - std::min(alone.size(), effort_.builds);
    alone.resize(std::min(alone.size(), effort_.builds));
    struct Finding {
      bool builds = true;
      std::optional<std::size_t> failed;
    };
    std::vector<Finding> findings(alone.size());
    parallel_for(alone.size(), examiner_.jobs(), [&](std::size_t i) {
      const auto subject = mutated(examiner_, *source_, alone[i]->mutation);
      for (const std::size_t index : cases_to_try(*alone[i])) {
        const auto passed = passes_within(*subject, cases_[index], mutants_patience);
        if (passed.value_or(false)) continue;
        findings[i] = {passed.has_value(), index};
        break;
      }
    });
    for (const auto& [builds, failed] : findings) {
      result.mutants += builds ? 1 : 0;
      result.caught += builds && failed && keep(*failed) ? 1 : 0;
    }
  }

  Examiner& examiner_;
  const std::vector<Case>& cases_;
  Effort effort_;
  const Submission* source_;
  std::vector<Quarry> quarry_;
  std::set<std::size_t> kept_;
  std::set<std::size_t> unsteady_;
};

}  // namespace

Strengthened strengthen(const OpenWith& open, const FirstCases& first, const Effort& effort) {
  if (first.examples.empty()) return {};
  std::vector<Case> cases = first.examples;
  append(cases, first.spares);
  return Strengthener(*open(std::move(cases)), first.examples.size(), effort).run();
}

}  // namespace grader
