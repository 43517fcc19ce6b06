#include "grade/grader.hpp"

#include "compile/debug_info.hpp"
#include "grade/explain.hpp"
#include "grade/mistakes.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

SandboxOptions with_secrets(SandboxOptions options, const Suite& suite) {
  append(options.secrets, secrets_of(suite));
  return options;
}

Result unrun(const Suite& suite, const std::vector<Case>& cases, const std::string& label) {
  Result result;
  result.suite = suite.name;
  result.candidate = label;
  for (const Case& wanted : cases) {
    result.cases.emplace_back().wanted = wanted;
    result.max_score += wanted.points;
  }
  return result;
}

// A program that our rand() or clock cannot reach may pass on its own. If it fails, that proves nothing.
void withhold_unfair_verdicts(Result& result, const Build& build) {
  if (build.beyond_reach.empty()) return;
  for (CaseResult& each : result.cases) {
    const Conditions& conditions = each.wanted.conditions;
    const bool depends = conditions.rand.is_supplied() || (conditions.clock && !build.debuggable);
    if (each.passed() || !depends || each.judgement.only_cosmetic) continue;
    each.judgement = {};
    result.ungradable = fmt::format(
        "The suite's rand and clock cannot be supplied to this program, because {}. So its failures prove "
        "nothing, and those cases "
        "have no verdict. Give C or C++ source that uses rand(), or a dynamically linked program.",
        build.beyond_reach);
  }
}

// Only a signal or a limit fails a case whose output is right, but an exception should not go unsaid.
void note_late_exception(Result& result) {
  const auto found = std::ranges::find_if(result.cases, [](const CaseResult& each) {
    const Transcript& run = each.actual;
    return each.passed() && !each.wanted.hidden && !each.wanted.exit_code && !run.exited_with(0) &&
           !run.met_end_of_input &&
           (contains(run.errors, "Traceback") || contains(run.errors, "Exception in thread"));
  });
  if (found == result.cases.end()) return;
  result.notes.push_back(
      fmt::format("In case {} the output is right, but the program then ends with an uncaught exception. The "
                  "case does not check its exit status.",
                  found->wanted.name));
}

void add_up(Result& result, const Suite& suite) {
  for (CaseResult& each : result.cases) {
    each.score = each.wanted.points * (each.passed()                  ? 1
                                       : each.judgement.only_cosmetic ? suite.cosmetic_credit
                                                                      : 0);
    result.score += each.score;
  }
  for (const RuleResult& rule : result.rules) result.score = std::max(0.0, result.score - rule.deduction);
}

std::optional<SourceLine> first_error(const Candidate& candidate, const Build& build) {
  for (const Diagnostic& error : diagnostics_in(build.log, "error")) {
    if (const auto file = own_file(*candidate.submission(), error.file))
      return source_line(*candidate.submission(), *file, error.line);
  }
  return std::nullopt;
}

}  // namespace

Grader::Grader(Suite suite, const Settings& settings)
    : suite_(std::move(suite)),
      jobs_(settings.jobs),
      sandbox_(with_secrets(settings.sandbox, suite_)),
      // What a compiler could read outside the sandbox is not in the cache's keys.
      builder_(suite_, sandbox_, settings.sandbox.confined && settings.sandbox.also_readable.empty(),
               settings.plain) {}

Subject& Grader::unbuilt_reference() {
  const std::scoped_lock lock(mutex_);
  if (!reference_) reference_ = subject(load_reference(suite_));
  return *reference_;
}

Subject& Grader::reference() {
  Subject& model = unbuilt_reference();
  const Build& build = model.build_for(suite_.defaults);
  if (!build.ok) {
    // Students run this too, so the compiler's quotations from the source are left out.
    const auto errors = diagnostics_in(build.log, "error");
    fail("{}:{}: the reference does not build; `grader check {} {}` shows why",
         suite_.reference.front().string(), errors.empty() ? 1 : errors.front().line,
         shell_word(suite_.given_as), shell_word(suite_.reference.front().native()));
  }
  return model;
}

Transcript Grader::play_reference(const Case& wanted) {
  RunRequest request = request_for(wanted);
  request.has_failed = nullptr;
  Transcript transcript = reference().run(wanted, request);
  if (!std::holds_alternative<Exited>(transcript.ending)) {
    fail("{}:{}: on case {} the reference {}. Mend the case's input, or the reference", wanted.file.string(),
         wanted.line, in_quotes(wanted.name), describe_ending(transcript.ending, wanted.conditions.limits));
  }
  return transcript;
}

void Grader::complete_cases() {
  std::vector<Case*> open;
  for (Case& each : suite_.cases) {
    if (each.form == Case::Form::from_reference) open.push_back(&each);
    // Where the order is not judged, a transcript may have its typed lines anywhere.
    const bool all_at_the_start =
        !each.comparison.order && !each.expected.typed.empty() && each.expected.typed.back().offset == 0;
    if (is_bulk(each) || all_at_the_start) each.expected.typed.clear();
  }
  if (open.empty()) return;
  const Cache* cache = builder_.cache();
  const std::string key = digest_of("dialogues", reference().build_for(suite_.defaults).program.identity,
                                    fs::absolute(suite_.location).native());
  RunMemo memo(cache == nullptr ? FileSet{} : cache->load(key).value_or(FileSet{}));
  reference().remember_in(&memo);
  parallel_for(open.size(), jobs_,
               [&](std::size_t i) { open[i]->expected = expectation_from(play_reference(*open[i])); });
  reference().remember_in(nullptr);
  if (cache != nullptr && memo.fresh_runs() > 0) cache->store(key, memo.used());
}

void Grader::require_passing_reference() {
  if (suite_.reference.empty()) return;
  std::vector<Judgement> judgements(suite_.cases.size());
  parallel_for(suite_.cases.size(), jobs_, [&](std::size_t i) {
    judgements[i] = judge(suite_.cases[i], reference().run(suite_.cases[i]));
  });
  for (std::size_t i = 0; i < judgements.size(); ++i) {
    if (judgements[i].verdict == Verdict::pass) continue;
    const Case& wanted = suite_.cases[i];
    fail(
        "{}:{}: the reference fails case {}: {} Mend the case or the reference; `grader update` rewrites the "
        "cases",
        wanted.file.string(), wanted.line, in_quotes(wanted.name),
        replace_all(judgements[i].faults.front().message, "Your program", "It"));
  }
}

Result Grader::grade(Subject& subject, const std::vector<Case>& cases, const GradeOptions& options) {
  Result result = unrun(suite_, cases, subject.candidate().label);
  const Build* build = &subject.build_for(cases.front());
  for (const Case& wanted : cases)
    build = build->ok && !subject.build_for(wanted).ok ? &subject.build_for(wanted) : build;
  result.built = build->ok;
  result.build_log = build->log;
  result.notes = build->notes;
  result.rules = check_rules(suite_, subject.candidate(), *build, builder_);
  if (!build->ok) {
    result.build_error = first_error(subject.candidate(), *build);
    return result;
  }
  parallel_for(cases.size(), options.jobs, [&](std::size_t i) {
    CaseResult& each = result.cases[i];
    each.actual = subject.run(cases[i]);
    each.judgement = judge(cases[i], each.actual);
    options.on_each_case();
    // Past the last fault, a flood is of no use to any report.
    const std::size_t useful = cases[i].expected.output.size() + 4 * kilobyte +
                               (each.judgement.divergence ? each.judgement.divergence->offset : 0);
    if (each.judgement.verdict == Verdict::output_limit && each.actual.output.size() > useful) {
      each.actual.output = each.actual.output.substr(0, useful);
      for (TypedLine& line : each.actual.typed) line.offset = std::min(line.offset, useful);
      std::erase_if(each.judgement.faults, [&](const Fault& fault) {
        return fault.kind != Fault::Kind::ending && fault.at.actual > useful;
      });
      each.judgement.faults.back().at.actual = useful;
    }
  });
  withhold_unfair_verdicts(result, *build);
  note_late_exception(result);
  add_up(result, suite_);
  result.mistakes = group_faults(result.cases);
  if (!result.mistakes.empty())
    explain(result, subject, suite_.reference.empty() ? nullptr : &unbuilt_reference(), options.with_hidden);
  return result;
}

Result Grader::nothing_to_grade(const std::string& label, const std::string& reason) const {
  Result result = unrun(suite_, suite_.cases, label);
  result.build_log = reason;
  return result;
}

}  // namespace grader
