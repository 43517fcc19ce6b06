#include "examine/repairer.hpp"

#include <atomic>
#include <set>

#include "judge/judge.hpp"
#include "os/parallel.hpp"
#include "repair/proposals.hpp"
#include "repair/switchboard.hpp"
#include "source/source_file.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"
#include "toolchain/strays.hpp"
#include "toolchain/trials.hpp"

namespace grader {
namespace {

// An error that is on no proposal's line comes from a changed flow of control, or from a function that grew
// too long.
void leave_out_the_failed(std::vector<Proposal>& proposals, const Switchboard& board, const Built& built) {
  std::set<std::size_t> failed;
  for (const Diagnostic& each : built.diagnostics) {
    const auto owner = board.owners.find(each.place.value_or(each.reached_from.value_or(Place{})));
    if (each.is_error() && owner != board.owners.end()) failed.insert(owner->second);
  }
  std::vector<Proposal> kept;
  for (std::size_t i = 0; i < proposals.size(); ++i) {
    const bool is_safe = !changes_the_flow(proposals[i].tweak.kind) && 2 * i < proposals.size();
    if (failed.empty() ? is_safe : !failed.contains(i)) kept.push_back(std::move(proposals[i]));
  }
  proposals = std::move(kept);
}

}  // namespace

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

std::unique_ptr<Subject> Repairer::make_board(const Submission& source, std::vector<Proposal>& proposals,
                                              const Case& example) const {
  constexpr int most_builds = 3;
  const std::string& prefix = toolchain_for(source.language).switch_prefix;
  for (int builds = 0; builds < most_builds; ++builds) {
    const Switchboard wired =
        prefix.empty() ? Switchboard{source} : switchboard_of(source, proposals, prefix);
    auto board = subject_.variant(BuildOptions::Purpose::trials, wired.source);
    const Built& built = board->build_for(example).built;

    if (built.ok) return board;
    if (built.stopped) fail("the compiler was stopped");
    if (proposals.empty()) break;
    leave_out_the_failed(proposals, wired, built);
  }
  return nullptr;
}

std::optional<Probe> Repairer::search_from(const Lead& lead, const Case& example) const {
  const Submission& whole = *subject_.candidate().submission();
  const Allowance& allowance = toolchain_for(whole.language).allowance;
  if (allowance.screened == 0) return std::nullopt;
  Strings units = whole.units;
  std::erase_if(
      units, [&](const std::string& unit) { return has(evidence_.built_for(example.name).left_out, unit); });
  const Submission source = with_only(whole, units);
  // Provided headers declare what the student's files use.
  Submission with_headers = source;
  for (const auto& [name, bytes] : suite_.provided_files) {
    if (has(source.language.headers, extension_of(name)))
      with_headers.files.emplace(name, SourceFile{.text = bytes, .owner = SourceFile::Owner::provided});
  }

  std::unique_ptr<Subject> board;
  const std::vector<Proposal>* loaded = nullptr;
  const auto load = [&](std::vector<Proposal>& proposals) {
    loaded = &proposals;
    board = make_board(source, proposals, example);
    return board != nullptr;
  };
  const auto run = [&](const std::vector<Round>& rounds) {
    std::vector<Trials> results(rounds.size());
    parallel_for(rounds.size(), jobs_, [&](std::size_t i) {
      const Build& build = board->build_for(*rounds[i].wanted);
      if (!build.built.ok) return;
      const Transcript launch =
          board->run(*rounds[i].wanted, request_for_trials(rounds[i], *loaded, source, build));
      results[i] = read_trials(launch.files, rounds[i], source, build);
    });
    return results;
  };
  auto [tried, steps] = search(with_headers, lead, suite_, allowance, {load, run});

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
