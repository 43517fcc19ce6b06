#include "examine/repairer.hpp"

#include <atomic>

#include "examine/trial_bench.hpp"
#include "explain/snippets.hpp"
#include "judge/judge.hpp"
#include "os/parallel.hpp"
#include "source/source_file.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "toolchain/strays.hpp"

namespace grader {

std::string Repairer::key_of(const Case& wanted) const {
  const auto run = evidence_.runs.find(wanted.name);
  return run == evidence_.runs.end() || run->second.key.empty()
             ? ""
             : digest_of(run->second.key, digest_of_expectation(wanted)).substr(0, 12);
}

std::string Repairer::key_of(const Ask& ask) const {
  Digest digest;
  for (const Case& each : suite_.cases) {
    if (ask.kind == Ask::Kind::verify || each.name == ask.case_name || has(ask.lead.passing, each.name) ||
        std::ranges::count(ask.lead.failing, each.name, &Sighting::case_name) > 0)
      digest.add(key_of(each));
  }
  return digest.hex();
}

std::optional<Probe> Repairer::search_from(const Lead& lead, const Case& example) const {
  const Submission& whole = *subject_.candidate().submission();
  Allowance allowance = toolchain_for(whole.language).allowance;
  if (allowance.screened == 0 || !can_be_tried(example, suite_)) return std::nullopt;
  // A framework makes each trial dearer.
  if (example.test_set)
    std::tie(allowance.screened, allowance.kept) = std::pair(allowance.screened / 3, allowance.kept / 2);
  Strings units = whole.units;
  std::erase_if(
      units, [&](const std::string& unit) { return has(evidence_.built_for(example.name).left_out, unit); });
  const Submission source = with_only(whole, units);
  // Provided headers declare what the student's files use.
  Submission with_headers = source;
  for (const auto& [name, bytes] : suite_.provided_files) {
    if (source.language.is_header(name))
      with_headers.files.emplace(name, SourceFile{.text = bytes, .owner = SourceFile::Owner::provided});
  }

  if (lead.failing.empty())
    return Probe{.steps = lines_run_by(example, bench_for(subject_, source, example, jobs_))};
  auto [tried, steps] =
      search(with_headers, lead, suite_, allowance, bench_for(subject_, source, example, jobs_));

  return Probe{.tried = std::move(tried), .steps = std::move(steps)};
}

// The first case is the likeliest to fail, so it goes alone.
bool Repairer::passes_all(Subject& subject, const std::vector<const Case*>& cases) const {
  std::atomic<bool> has_failed = false;
  const auto try_case = [&](const Case& wanted) {
    if (!has_failed && (!subject.build_for(wanted).built.ok || !passes(wanted, subject.run(wanted))))
      has_failed = true;
  };
  if (cases.empty()) return true;
  try_case(*cases.front());
  parallel_for(cases.size() - 1, jobs_, [&](std::size_t i) { try_case(*cases[i + 1]); });
  return !has_failed;
}

// It has passed with junk there, or with zeros if the suite asks for those.
bool Repairer::leans_on_unset_memory(const Subject& mended, const std::vector<const Case*>& cases) const {
  if (suite_.unset_memory == UnsetMemory::zero || !evidence_.built_for(cases.front()->name).can.lines)
    return false;
  try {
    return !passes_all(*mended.with_unset_memory(UnsetMemory::zero), cases);
  } catch (const Error&) {
    // This compiler is too old to zero it.
    return false;
  }
}

// By a build and runs like those that gave the mark.
Probe Repairer::verify(const Ask& ask, const Case& example, const Probe* earlier) const {
  Submission changed = *subject_.candidate().submission();
  SourceFile& file = changed.files.at(ask.tweak.place.file);
  file = with_text(file, ask.tweak.applied_to(file.text));
  const auto mended = subject_.variant(BuildOptions::Purpose::grade, std::move(changed));
  std::vector<const Case*> cases{&example};
  for (const Case& each : suite_.cases) {
    if (&each != &example && (ask.lead.passing.empty() || has(ask.lead.passing, each.name)))
      cases.push_back(&each);
  }
  std::vector<const Case*> open = cases;
  std::erase_if(open, [&](const Case* each) {
    return earlier != nullptr && !key_of(*each).empty() && has(earlier->passed, key_of(*each));
  });
  if (!passes_all(*mended, open)) return {};
  if (!open.empty() && leans_on_unset_memory(*mended, open))
    return {.misuse = Misuse{Misuse::Kind::unset_value}};
  Probe probe;
  for (const Case* each : cases) probe.passed.push_back(key_of(*each));
  // In the suite's order, so that all students share the fresh cases. One mistake of several has only its own
  // function's, since the others are still wrong.
  std::ranges::sort(cases);
  if (!ask.lead.passing.empty())
    std::erase_if(cases, [&](const Case* each) { return subject_of(*each) != subject_of(example); });
  const auto agreed = fresh_.agreements(*mended, cases, suite_);
  probe.is_a_fix = agreed.has_value();
  probe.passed.resize(probe.passed.size() + agreed.value_or(0), "fresh");
  return probe;
}

// No mark depends on a probe, so one that this machine has no room or time for is left out, and tried again
// next time.
std::optional<Probe> Repairer::make(const Ask& ask, const Probe* earlier) const {
  const Case& example = *std::ranges::find(suite_.cases, ask.case_name, &Case::name);
  try {
    return ask.kind == Ask::Kind::verify ? verify(ask, example, earlier) : search_from(ask.lead, example);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace grader
