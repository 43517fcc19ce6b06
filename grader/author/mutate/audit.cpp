#include "mutate/audit.hpp"

#include <chrono>
#include <set>

#include "explore/hunt.hpp"
#include "judge/judge.hpp"
#include "mutate/screening.hpp"
#include "os/parallel.hpp"
#include "os/progress.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// A count, not a time, so that an audit gives the same answer on any machine.
constexpr std::size_t dialogues_for_each_survivor = 400;

// Runs the reference twice on each case. Also gives how long a mutant may take before it counts as looping.
Milliseconds check_steadiness(Examiner& examiner, Audit& audit) {
  const std::vector<Case>& cases = examiner.suite().cases;
  std::vector<Milliseconds> times(cases.size());
  std::vector<char> steady(cases.size());
  Subject& reference = examiner.reference();
  parallel_for(cases.size(), examiner.jobs(), [&](std::size_t i) {
    const Transcript first = examiner.play_reference(cases[i]);
    RunRequest request = patient_request_for(cases[i]);
    request.uninitialised_byte = 0;
    const auto began = std::chrono::steady_clock::now();
    const Transcript second = reference.run(cases[i], request);
    times[i] = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - began)
                   .count();
    const bool same =
        first.output == second.output && first.files == second.files && first.ending == second.ending;
    steady[i] = same || (passes(cases[i], first) && passes(cases[i], second)) ? 1 : 0;
  });
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (steady[i] == 0) audit.unsteady.push_back(cases[i].name);
  }
  return 10 * std::ranges::max(times) + 200;
}

// A main program that no case runs is not what the suite is about.
std::vector<Mutant> mutants_of(const Submission& reference, const Suite& suite) {
  const bool runs_main = std::ranges::any_of(suite.cases, [](const Case& each) { return !each.snippet; });
  std::vector<Mutant> mutants;
  for (Mutation& each : mutations_of(reference, runs_main)) mutants.push_back({std::move(each)});
  return mutants;
}

void try_mutant(Examiner& examiner, const Submission& reference, const std::vector<Case>& cases,
                Milliseconds patience, Mutant& mutant) {
  auto subject = mutated(examiner, reference, mutant.mutation);
  const auto is_passed = [&](const Case& wanted) {
    const auto passed = passes_within(*subject, wanted, patience);
    mutant.builds = passed.has_value();
    return passed.value_or(false);
  };
  if (std::ranges::all_of(cases, is_passed)) mutant.subject = std::move(subject);
}

// The reference is played once, and every survivor is put through the same dialogues, the shortest first.
void hunt_survivors(Examiner& examiner, const std::vector<Mutant>& mutants, Audit& audit,
                    std::ostream& stream) {
  Explorer explorer(examiner, 1);
  std::vector<std::optional<Exploration>> pool(dialogues_for_each_survivor + explorer.calls().size());
  parallel_for(pool.size(), examiner.jobs(), [&](std::size_t i) { pool[i] = explorer.explore(i); });
  std::set<std::string> seen;
  std::erase_if(pool, [&](const auto& found) {
    return !found || !seen.insert(digest_of(found->wanted.input, found->wanted.conditions,
                                            found->wanted.snippet, found->wanted.group))
                          .second;
  });
  audit.dialogues = pool.size();
  std::ranges::stable_sort(pool, {}, [](const auto& found) { return found->wanted.input.size(); });
  Progress progress(stream, "Hunting survivors", mutants.size());
  parallel_for(mutants.size(), examiner.jobs(), [&](std::size_t i) {
    Subject& mutant = *mutants[i].subject;
    mutant.prepare(explorer.calls());
    const auto found = std::ranges::find_if(
        pool, [&](const auto& each) { return tells_apart(explorer, mutant, each->wanted); });
    if (found != pool.end()) audit.survivors[i].proof = shrink(explorer, mutant, (*found)->wanted);
    progress.step();
  });
}

}  // namespace

Audit audit(Examiner& examiner, std::ostream& progress) {
  const Submission* reference = examiner.reference().candidate().submission();
  if (reference == nullptr)
    fail("{}: an audit changes the reference's source; make `reference:` a source file",
         examiner.suite().files.front());
  if (std::ranges::all_of(examiner.suite().cases, passes_by_doing_nothing))
    fail("{}: an empty program passes every case; add one that expects some output",
         examiner.suite().files.front());
  Audit audit;
  const Milliseconds patience = check_steadiness(examiner, audit);
  if (!audit.unsteady.empty()) return audit;
  examiner.require_passing_reference();
  audit.unreached = unreached_lines(examiner);

  std::vector<Mutant> mutants = mutants_of(*reference, examiner.suite());
  screen_mutants(examiner, *reference, mutants);
  {
    Progress bar(progress, "Trying mutants", mutants.size());
    parallel_for(mutants.size(), examiner.jobs(), [&](std::size_t i) {
      if (!mutants[i].is_caught)
        try_mutant(examiner, *reference, examiner.suite().cases, patience, mutants[i]);
      bar.step();
    });
  }
  audit.mutants = static_cast<std::size_t>(std::ranges::count_if(mutants, &Mutant::builds));
  std::erase_if(mutants, [](const Mutant& mutant) { return !mutant.subject; });
  for (const Mutant& mutant : mutants)
    audit.survivors.push_back({source_line(*reference, mutant.mutation.place), mutant.mutation.column,
                               mutant.mutation.description, std::nullopt});
  // No new case can be made from a course's tests.
  const auto is_a_test = [](const Case& each) { return each.test_set.has_value(); };
  if (!mutants.empty() && !std::ranges::all_of(examiner.suite().cases, is_a_test))
    hunt_survivors(examiner, mutants, audit, progress);
  return audit;
}

}  // namespace grader
