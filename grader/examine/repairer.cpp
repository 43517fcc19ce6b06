#include "examine/repairer.hpp"

#include <atomic>

#include "examine/trial_bench.hpp"
#include "judge/judge.hpp"
#include "os/parallel.hpp"
#include "source/source_file.hpp"
#include "text/digest.hpp"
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
    if (ask.kind == Ask::Kind::verify || has(ask.lead.passing, each.name) ||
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

  auto [tried, steps] =
      search(with_headers, lead, suite_, allowance, bench_for(subject_, source, example, jobs_));

  return Probe{.tried = std::move(tried), .steps = std::move(steps)};
}

// By a build and runs like those that gave the mark.
Probe Repairer::verify(const Tweak& tweak, const Case& example, const Probe* earlier) const {
  Submission changed = *subject_.candidate().submission();
  SourceFile& file = changed.files.at(tweak.place.file);
  file = with_text(file, tweak.applied_to(file.text));
  const auto subject = subject_.variant(BuildOptions::Purpose::grade, std::move(changed));
  std::atomic<bool> has_failed = false;
  const auto try_case = [&](const Case& wanted) {
    if (has_failed || (earlier != nullptr && !key_of(wanted).empty() && has(earlier->passed, key_of(wanted))))
      return;
    if (!subject->build_for(wanted).built.ok || !passes(wanted, subject->run(wanted))) has_failed = true;
  };
  try_case(example);
  parallel_for(suite_.cases.size(), jobs_, [&](std::size_t i) {
    if (suite_.cases[i].name != example.name) try_case(suite_.cases[i]);
  });
  Probe probe{.is_a_fix = !has_failed};
  for (const Case& each : suite_.cases) {
    if (probe.is_a_fix) probe.passed.push_back(key_of(each));
  }
  return probe;
}

// No mark depends on a probe, so one that this machine has no room or time for is left out, and tried again
// next time.
std::optional<Probe> Repairer::make(const Ask& ask, const Probe* earlier) const {
  const Case& example = *std::ranges::find(suite_.cases, ask.case_name, &Case::name);
  try {
    return ask.kind == Ask::Kind::verify ? verify(ask.tweak, example, earlier)
                                         : search_from(ask.lead, example);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace grader
