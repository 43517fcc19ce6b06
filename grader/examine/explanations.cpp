// What the examiner gathers only so that a report can explain. No mark depends on any of it.

#include "examine/examiner.hpp"
#include "examine/probes.hpp"
#include "examine/repairer.hpp"
#include "explain/steps.hpp"
#include "judge/judge.hpp"
#include "report/public_view.hpp"
#include "sketch/interface.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

bool has_something_to_show(const Case& wanted, const Evidence& evidence) {
  const Built& built = evidence.built_for(wanted.name);
  const auto run = evidence.runs.find(wanted.name);
  return built.lack == Built::Lack::none &&
         (run == evidence.runs.end() || !passes(wanted, run->second.transcript) || !built.log.empty() ||
          !built.set_aside.empty());
}

bool has_nothing_to_explain(const Evidence& evidence, const Suite& suite, const Grounds& grounds) {
  const auto is_clean = [](const auto& run) { return !run.second.transcript.met_end_of_input(); };
  return evidence.runs.empty() ||
         (suite.unset_memory != UnsetMemory::zero &&
          std::ranges::count(grounds.verdicts, Verdict::pass) == std::ssize(grounds.verdicts) &&
          std::ranges::all_of(evidence.runs, is_clean));
}

}  // namespace

std::pair<Evidence, bool> Examiner::examine_for_a_mark(Subject& subject, const Examination& how) {
  Evidence evidence = build_and_run(subject, suite_, how);
  const bool is_whole = !suite_.has_mixed_builds() &&
                        has_nothing_to_explain(evidence, suite_, assess(evidence, suite_).grounds);
  return {std::move(evidence), !is_whole};
}

void Examiner::add_runs_alone(Evidence& evidence, Subject& alone, const Suite& suite,
                              const Examination& how) {
  Suite part = suite;
  part.rules.clear();
  std::erase_if(part.cases, [&](const Case& each) {
    return each.hidden || !suite.is_mixed(each) || !has_something_to_show(each, evidence);
  });
  if (part.cases.empty()) return;
  for (const Group& group : suite.groups) {
    if (group.student_files && model_)
      evidence.needed_by_reference[group.name] = needed_from(*group.student_files, *model_, suite);
  }
  const auto was_run_before = [&](const Case& each) {
    return !how.earlier->alone.empty() && how.earlier->alone.front().build_of.contains(each.name);
  };
  const Evidence nothing;
  const Evidence* earlier = how.earlier == nullptr                            ? nullptr
                            : std::ranges::all_of(part.cases, was_run_before) ? &how.earlier->alone.front()
                                                                              : &nothing;
  try {
    Evidence& added =
        evidence.alone.emplace_back(build_and_run(alone, part, {.jobs = how.jobs, .earlier = earlier}));
    added.submission.reset();
    for (const Case& each : part.cases) added.build_of.emplace(each.name, 0);
  } catch (const Error&) {
    // The student is then shown less.
    evidence.alone.clear();
  }
}

// The explanations themselves are thrown away: a report works one out again from the probes that it leaves
// here.
void Examiner::add_explanations(Evidence& evidence, Subject& subject, const Suite& suite,
                                const Examination& how) {
  const auto alone = subject.without_the_reference();
  if (how.for_students && suite.has_mixed_builds()) add_runs_alone(evidence, *alone, suite, how);
  const Grounds grounds = assess(evidence, suite).grounds;
  if (has_nothing_to_explain(evidence, suite, grounds)) return;
  how.on_failure(evidence);

  const auto model = [this] { return unbuilt_reference(); };
  ProbeRunner runner(subject, model);
  ProbeRunner runner_alone(*alone, model);
  FreshCases fresh(model, workshop_, how.jobs);
  std::optional<PublicView> view;
  const Prober prober = [&](const Ask& ask) -> const Probe* {
    if (const Probe* made = evidence.find(ask)) return made;
    const Case& wanted = *std::ranges::find(suite.cases, ask.case_name, &Case::name);
    const auto& runs = ask.is_alone && !evidence.alone.empty() ? evidence.alone.front().runs : evidence.runs;
    const bool is_a_repair = ask.kind == Ask::Kind::search || ask.kind == Ask::Kind::verify;
    const bool tries_tweaks = ask.kind == Ask::Kind::verify || (is_a_repair && !ask.lead.failing.empty());
    if (!runs.contains(wanted.name) || (tries_tweaks && !how.tries_fixes)) return nullptr;
    const Run& run = runs.at(wanted.name);
    if (ask.kind == Ask::Kind::steps && !how.records_steps && !is_explained_by_steps(run.transcript))
      return nullptr;
    const Repairer repairer(subject, ask.is_of_public_cases && view ? view->suite : suite, evidence, fresh,
                            how.jobs);
    const std::string key =
        run.key.empty() ? ""
        : is_a_repair
            ? digest_of(repairer.key_of(ask), ask.kind == Ask::Kind::verify ? reference_identity() : "")
            : digest_of(run.key, digest_of_expectation(wanted), reference_identity());
    const Probe* known = key.empty() ? nullptr : how.earlier->find(ask);
    // What passed for the instructor need not be run again.
    Ask of_all_cases = ask;
    of_all_cases.is_of_public_cases = false;
    auto probe = known != nullptr && known->key == key ? *known
                 : is_a_repair ? repairer.make(ask, known != nullptr ? known : evidence.find(of_all_cases))
                               : (ask.is_alone ? runner_alone : runner)
                                     .make(ask, as_it_was_played(wanted, run.transcript), run.transcript);
    if (!probe) return nullptr;
    probe->ask = ask;
    probe->key = key;
    return &evidence.probes.emplace_back(std::move(*probe));
  };
  if (how.with_hidden || !has_secrets(suite)) explain(evidence, suite, grounds, prober);
  if (how.for_students && has_secrets(suite)) std::ignore = view.emplace(evidence, suite).explanation(prober);
}

}  // namespace grader
