#include "examine/step_runs.hpp"

#include <fmt/format.h>

#include "examine/moments.hpp"

namespace grader {
namespace {

// A run writes this many snapshots in full, and counts the rest.
constexpr std::size_t most_in_full = 3000;
constexpr std::size_t most_counted = 300'000;
// Of one that never ends.
constexpr std::size_t most_counted_in_vain = 20'000;

bool never_ended(const Transcript& run) { return std::holds_alternative<Stopped>(run.ending); }

bool went_alike(const Transcript& first, const Transcript& again, std::size_t wrong_at) {
  if (wrong_at < first.output.size()) {
    const std::size_t row_end = std::min(first.output.find('\n', wrong_at), first.output.size());
    return again.output.size() > wrong_at &&
           first.output.starts_with(std::string_view(again.output).substr(0, row_end));
  }
  if (never_ended(first))
    return first.output.starts_with(again.output) || again.output.starts_with(first.output);
  const auto type_of = [](const Transcript& run) { return run.uncaught.value_or(Uncaught{}).type; };
  return std::tie(first.output, first.ending, first.returned, first.failed_check) ==
             std::tie(again.output, again.ending, again.returned, again.failed_check) &&
         type_of(first) == type_of(again);
}

}  // namespace

Probe record_steps(Subject& subject, Case wanted, const Transcript& first, std::size_t wrong_at) {
  const Build& build = subject.build_for(wanted);
  const Submission* source = subject.candidate().submission();
  if (!build.built.ok || source == nullptr || build.toolchain->equip_for_steps == nullptr ||
      wanted.is_bulk() || subject.suite().marks_students_tests(wanted))
    return {};
  Limits& limits = wanted.conditions.limits;
  limits.output = 64 * megabyte;
  // The counts are the real bound, but for a loop within one line.
  limits.time = never_ended(first) ? 1500 : 2 * limits.time + 5000;
  limits.wall.reset();
  RunRequest request = patient_request_for(wanted);
  request.wanted_files.clear();
  request.trace = true;
  const std::size_t most = never_ended(first) ? most_counted_in_vain : most_counted;
  request.watch = fmt::format("0 {} 0 0 {}", most_in_full, most);
  Transcript run = subject.run(wanted, request);
  if (!went_alike(first, run, wrong_at)) return {};

  const auto snapshots = snapshots_in(run);
  const auto is_past_it = [&](const Snapshot& each) {
    return !wanted.test_set && each.at.printed > wrong_at;
  };
  const auto needed =
      static_cast<std::size_t>(std::ranges::find_if(snapshots, is_past_it) - snapshots.begin()) + 1;
  if (needed > most_in_full && snapshots.size() > most_in_full) {
    request.watch = fmt::format("0 {} {} {} {}", most_in_full / 2, needed - most_in_full / 2, needed, most);
    run = subject.run(wanted, request);
    if (!went_alike(first, run, wrong_at)) return {};
  }
  Probe probe{.moments = last_moments(run, wanted.test_set ? std::string::npos : wrong_at, *source)};
  // What a test prints is mixed with the framework's events, and is not kept.
  for (Moment& each : probe.moments) each.printed = std::min(each.printed, first.output.size());
  return probe;
}

}  // namespace grader
