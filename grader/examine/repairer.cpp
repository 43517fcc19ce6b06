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
    const bool is_safe = proposals[i].tweak.kind < Tweak::Kind::surplus && 2 * i < proposals.size();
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

Repairer::Board Repairer::make_board(const Lead& lead, const Case& example) const {
  constexpr int most_builds = 3;
  Submission source = *subject_.candidate().submission();
  Strings units = source.units;
  std::erase_if(
      units, [&](const std::string& unit) { return has(evidence_.built_for(example.name).left_out, unit); });
  Board board{with_only(std::move(source), units)};
  const Toolchain& toolchain = toolchain_for(board.source.language);
  board.proposals = proposals_for(board.source, lead, toolchain.allowance.made);
  for (int builds = 0; builds < most_builds && !board.proposals.empty(); ++builds) {
    const Switchboard wired = toolchain.switch_prefix.empty()
                                  ? Switchboard{board.source}
                                  : switchboard_of(board.source, board.proposals, toolchain.switch_prefix);
    auto subject = subject_.variant(BuildOptions::Purpose::trials, wired.source);
    const Built& built = subject->build_for(example).built;
    if (const char* d = getenv("DBG")) {
      fmt::print(stderr, "DBG {} proposals ok={}\n{}", board.proposals.size(), built.ok,
                 built.log.substr(0, 1500));
      if (*d == '2') fmt::print(stderr, "{}", wired.source.text_of(wired.source.main()));
    }
    if (built.ok) board.subject = std::move(subject);
    if (board.subject || built.stopped) break;
    leave_out_the_failed(board.proposals, wired, built);
  }
  return board;
}

std::optional<Probe> Repairer::search_from(const Lead& lead, const Case& example) {
  const Allowance& allowance = toolchain_for(subject_.candidate().submission()->language).allowance;
  if (allowance.made == 0) return std::nullopt;
  const std::string key = digest_of(lead.printers, lead.numbers, lead.guesses);
  if (!boards_.contains(key)) boards_.emplace(key, make_board(lead, example));
  const Board& board = boards_.at(key);
  if (!board.subject) return Probe{};
  auto [tried, steps] =
      search(board.proposals, lead, suite_, allowance, [&](const std::vector<Round>& rounds) {
        std::vector<Trials> results(rounds.size());
        parallel_for(rounds.size(), jobs_, [&](std::size_t i) {
          const Build& build = board.subject->build_for(*rounds[i].wanted);
          if (!build.built.ok) return;
          const Transcript launch = board.subject->run(
              *rounds[i].wanted, request_for_trials(rounds[i], board.proposals, board.source, build));
          results[i] = read_trials(launch.files, rounds[i], board.source, build);
          if (getenv("DBG"))
            fmt::print(stderr, "DBG round {} {}/{} steps {} {} t={}\n", rounds[i].wanted->name,
                       results[i].changed.size(), rounds[i].proposals.size(), results[i].steps.size(),
                       launch.errors,
                       std::chrono::duration_cast<std::chrono::milliseconds>(
                           std::chrono::steady_clock::now().time_since_epoch())
                               .count() %
                           100000);
        });
        return results;
      });
  if (getenv("DBG"))
    for (auto& t : tried)
      fmt::print(stderr, "DBG line {} kind {} r{} gain {:.2} {}/{} broke {}/{} [{}] -> [{}]\n",
                 t.tweak.place.line, int(t.tweak.kind), t.tweak.rarity, t.gain, t.mended, t.failing, t.broken,
                 t.passing, t.tweak.subject, t.tweak.patches.front().text);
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

// No mark depends on a probe, so one that this machine has no room for is left out.
std::optional<Probe> Repairer::make(const Ask& ask, const Probe* earlier) {
  const Case& example = *std::ranges::find(suite_.cases, ask.case_name, &Case::name);
  try {
    return ask.kind == Ask::Kind::verify ? verify(ask.tweak, example, earlier)
                                         : search_from(ask.lead, example);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace grader
