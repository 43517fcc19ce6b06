#include "examine/examiner.hpp"

#include <map>

#include "examine/contest.hpp"
#include "examine/fit.hpp"
#include "examine/memory_checks.hpp"
#include "explain/public_part.hpp"
#include "judge/judge.hpp"
#include "judge/matcher.hpp"
#include "os/parallel.hpp"
#include "rules/rules.hpp"
#include "text/digest.hpp"

namespace grader {
namespace {

// A compiler that was stopped may have been held up by the machine.
bool still_serves(const Built& known, const std::string& key, const FactsWanted& facts) {
  return !key.empty() && known.key == key && !known.stopped &&
         (!known.can.facts || known.facts.asked == facts);
}

// Past the first difference, a flood is of no use to any report.
void cut_flood(const Case& wanted, Transcript& flood) {
  const Matcher matcher(wanted.expected, flood.output, wanted.comparison, flood.typed);
  const std::size_t useful =
      wanted.expected.output.size() + 4 * kilobyte + matcher.mismatch().value_or(Position{}).actual;
  flood.output = flood.output.substr(0, useful);
  for (TypedLine& line : flood.typed) line.offset = std::min(line.offset, useful);
}

void set_kept_files_aside(const Case& wanted, Run& run) {
  // A picture that is cut short is of no use, and little of a long text is shown.
  constexpr std::size_t largest_whole = megabyte;
  constexpr std::size_t start_of_larger = 64 * kilobyte;
  FileSet& files = run.transcript.files;
  for (const std::string& name : wanted.kept_files) {
    const auto found = files.find(name);
    if (found == files.end()) continue;
    const std::string& bytes = found->second;
    run.kept[name] = {bytes.size() > largest_whole ? bytes.substr(0, start_of_larger) : bytes, bytes.size()};
    if (!wanted.expected_files.contains(name)) files.erase(found);
  }
}

// With no key for the program, the run has none either.
Run run_case(const Case& wanted, Subject& subject, const std::string& program_key,
             const std::map<std::string_view, const Run*>& earlier) {
  RunRequest request = request_for(wanted);
  append(request.wanted_files, wanted.kept_files);
  Run run;
  // Whether Enter is pressed for a program that raises depends on the ending that the case allows.
  if (!program_key.empty())
    run.key = digest_of(program_key, request.conditions, request.input, request.pour, request.wanted_files,
                        wanted.exit_code, wanted.may_raise, wanted.may_exit, wanted.exact_input,
                        wanted.snippet, wanted.raises, wanted.ends, wanted.comparison.ignore.prompts,
                        wanted.is_played()
                            ? digest_of(wanted.name, wanted.player_files, wanted.player_main, wanted.with)
                            : "");
  if (const auto known = earlier.find(run.key); !run.key.empty() && known != earlier.end()) {
    const Run& old = *known->second;
    const bool is_the_same = wanted.is_played()        ? true
                             : old.watched_for.empty() ? old.transcript.output.size() <= request.enough_output
                                                       : old.watched_for == digest_of_expectation(wanted);
    if (is_the_same) return old;
  }
  bool was_watched = false;
  for (auto* question : {&request.is_hopeless, &request.is_complete}) {
    *question = [&was_watched, answer = *question](const Transcript& so_far) {
      was_watched = true;
      return answer(so_far);
    };
  }
  run.transcript = subject.run(wanted, request);
  set_kept_files_aside(wanted, run);
  const bool flooded = run.transcript.ending == Ending(Stopped::output);
  if (flooded) cut_flood(wanted, run.transcript);
  if (was_watched || flooded || run.transcript.loading != Loading::only_way ||
      contains(run.transcript.returned.value_or(""), "<"))
    run.watched_for = digest_of_expectation(wanted);
  return run;
}

// Plain `msvc` is whichever version suits the program best, since a sample run does not say which made it.
// The public cases choose for themselves, so that their runs do not tell of the hidden ones.
void try_other_versions(Evidence& evidence, Subject& subject, const Suite& suite, bool hidden,
                        const std::map<std::string_view, const Run*>& earlier, unsigned jobs) {
  std::vector<Case> open;
  for (const Case& each : suite.cases) {
    if (each.hidden != hidden || !may_be_another_version(each, evidence.built_for(each.name))) continue;
    if (each.form == Case::Form::from_reference) return;
    open.push_back(each);
  }
  const auto earning = [&](const std::map<std::string, Run>& runs) {
    return std::ranges::count_if(
        open, [&](const Case& each) { return judge(each, runs.at(each.name).transcript).can_earn(); });
  };
  for (const char* version : later_versions_of_msvc) {
    if (earning(evidence.runs) == std::ssize(open)) return;
    std::map<std::string, Run> runs = evidence.runs;
    parallel_for(open.size(), jobs, [&](std::size_t i) {
      open[i].conditions.rand.library = version;
      runs.at(open[i].name) = run_case(open[i], subject, evidence.built_for(open[i].name).key, earlier);
    });
    if (earning(runs) > earning(evidence.runs)) evidence.runs = std::move(runs);
  }
}

}  // namespace

bool may_be_another_version(const Case& wanted, const Built& built) {
  return built.ok && !built.own_engine.empty() && wanted.conditions.rand == Rand{"msvc"};
}

Examiner::Examiner(Suite suite, std::unique_ptr<Launcher> launcher, const ExaminerOptions& options)
    : suite_(std::move(suite)),
      options_(options),
      launcher_(std::move(launcher)),
      workshop_(*launcher_, options.cache_builds, options.plain),
      players_(suite_, workshop_) {
  workshop_.take_libraries(suite_);
  const bool names_functions =
      std::ranges::any_of(suite_.rules, [](const Rule& rule) { return !rule.within.empty(); });
  if (suite_.reference.empty() ||
      (suite_.runs_only_the_program() && suite_.groups.empty() && !names_functions))
    return;
  const Candidate model = load_reference(suite_);
  if (model.submission() == nullptr) return;
  model_ = *model.submission();
  require_fit(suite_, *model_, workshop_);
  if (suite_.functions.empty()) suite_.functions = functions_called_in(suite_.cases, *model_);
}

const std::string& Examiner::identity() {
  const std::scoped_lock lock(mutex_);
  if (identity_.empty()) identity_ = digest_of(launcher_->identity(), options_.plain);
  return identity_;
}

BuildOptions Examiner::build_options() const {
  return {.forgive_habits = suite_.adapt,
          .keep_calls = has(facts_for(suite_.rules).kinds, Fact::calls),
          .zeroes_unset_memory = suite_.unset_memory == UnsetMemory::zero};
}

std::unique_ptr<Subject> Examiner::subject(Candidate candidate, bool may_fail) {
  if (auto* source = std::get_if<Submission>(&candidate.content);
      source != nullptr && !source->alternatives.empty()) {
    const bool is_named_after_it = candidate.label == source->main();
    *source = winner_among(std::move(*source), *this);
    if (is_named_after_it) candidate.label = source->main();
  }
  BuildOptions options = build_options();
  options.may_fail = may_fail;
  return std::make_unique<Subject>(std::move(candidate), suite_, model_ ? &*model_ : nullptr, workshop_,
                                   players_, options);
}

Built Examiner::with_facts(const Build& build, const std::string& key, const FactsWanted& facts) {
  Built built = build.built;
  built.key = key;
  if (built.can.facts && !facts.kinds.empty()) built.facts = build.toolchain->gather(facts, build, workshop_);
  // What a course's tests call is not traced, so no function can be called unused.
  for (Function& function : built.facts.functions)
    function.is_used = function.is_used || !suite_.test_sets.empty();
  built.facts.asked = facts;
  return built;
}

void Examiner::add_builds(Evidence& evidence, Subject& subject, const Suite& suite, const Examination& how) {
  const FactsWanted facts = suite_.runs_only_the_program() ? facts_for(suite.rules) : FactsWanted{};
  struct Way {
    BuildOptions options;
    std::string key;
    std::optional<std::size_t> build;
  };
  std::vector<Way> ways;
  for (const Case& wanted : suite.cases) {
    auto way = std::ranges::find(ways, subject.options_for(wanted), &Way::options);
    if (way == ways.end()) {
      const std::string program = how.earlier == nullptr ? "" : subject.identity_for(wanted);
      way = ways.insert(way,
                        {subject.options_for(wanted), program.empty() ? "" : digest_of(program, identity())});
    }
    // Snippets that were built together may not all have got through.
    if (!way->build || wanted.snippet) {
      const bool is_known =
          how.earlier != nullptr && still_serves(how.earlier->built_for(wanted.name), way->key, facts);
      Built built = is_known ? how.earlier->built_for(wanted.name)
                             : with_facts(subject.build_for(wanted), way->key, facts);
      way->build =
          static_cast<std::size_t>(std::ranges::find(evidence.builds, built) - evidence.builds.begin());
      if (way->build == evidence.builds.size()) evidence.builds.push_back(std::move(built));
    }
    if (const std::size_t index = way->build.value_or(0); index > 0) evidence.build_of[wanted.name] = index;
  }
}

void Examiner::add_inspection(Evidence& evidence, Subject& subject, const Suite& suite,
                              const Examination& how) {
  if (!evidence.submission) return;
  Digest digest;
  for (const Built& built : evidence.builds) digest.add(built.key);
  const std::string key = how.earlier == nullptr ? "" : digest.hex();
  const FactsWanted facts = facts_for(suite.rules);
  const auto inspect = [&](std::optional<Built> Evidence::*which, const std::function<Build()>& build) {
    const std::optional<Built> known = how.earlier == nullptr ? std::nullopt : how.earlier->*which;
    evidence.*which = known && still_serves(*known, key, facts) ? *known : with_facts(build(), key, facts);
  };
  if (!suite.rules.empty() && !suite_.runs_only_the_program())
    inspect(&Evidence::inspection, [&] { return subject.inspect(suite_.cases); });

  // Which functions are used, and which templates are compiled, depends on the snippets.
  const auto is_a_hidden_snippet = [](const Case& each) { return each.hidden && each.snippet; };
  const bool is_all_hidden = !suite.cases.empty() && std::ranges::all_of(suite.cases, &Case::hidden);
  if (!how.for_students ||
      !(is_all_hidden || (!suite.rules.empty() && std::ranges::any_of(suite.cases, is_a_hidden_snippet))))
    return;
  const Suite shown = public_part(suite);
  inspect(&Evidence::public_inspection, [&] {
    if (!(is_all_hidden ? suite : shown).runs_only_the_program()) return subject.inspect(shown.cases);
    return subject.build_for(is_all_hidden ? Case{} : shown.cases.front());
  });
}

Evidence Examiner::build_and_run(Subject& subject, const Suite& suite, const Examination& how) {
  Evidence evidence{.label = subject.candidate().label};
  if (const Submission* submission = subject.candidate().submission()) {
    evidence.submission = *submission;
    evidence.tool = tool_for(submission->language, workshop_);
  }
  add_builds(evidence, subject, suite, how);
  add_inspection(evidence, subject, suite, how);

  std::map<std::string_view, const Run*> earlier;
  if (how.earlier != nullptr) {
    for (const auto& [name, run] : how.earlier->runs) earlier[run.key] = &run;
  }
  std::vector<std::optional<Run>> runs(suite.cases.size());
  // Programs that run at one time can find ways to signal.
  for (const bool hidden : {false, true})
    parallel_for(runs.size(), how.jobs, [&](std::size_t i) {
      if (suite.cases[i].hidden != hidden) return;
      if (const Built& built = evidence.built_for(suite.cases[i].name); built.ok)
        runs[i] = run_case(suite.cases[i], subject, built.key, earlier);
      how.on_each_run(suite.cases[i], runs[i]);
    });
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (auto& run = runs[i]) evidence.runs[suite.cases[i].name] = std::move(*run);
  }
  for (const bool hidden : {false, true})
    try_other_versions(evidence, subject, suite, hidden, earlier, how.jobs);
  if (needs_memory_checks(suite.rules)) add_memory_checks(evidence, subject, suite, how);
  return evidence;
}

Evidence Examiner::examine(Subject& subject, const Examination& how) {
  Evidence evidence = build_and_run(subject, suite_, how);
  if (!reference_has_passed_) allow_what_the_reference_raises(evidence);
  add_explanations(evidence, subject, suite_, how);
  return evidence;
}

Evidence Examiner::examine(Subject& subject, const Suite& suite, const Examination& how) {
  Evidence evidence = build_and_run(subject, suite, how);
  add_explanations(evidence, subject, suite, how);
  return evidence;
}

}  // namespace grader
