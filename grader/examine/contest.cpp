#include "examine/contest.hpp"

#include "judge/judge.hpp"

namespace grader {
namespace {

using Cases = std::vector<const Case*>;

struct Showing {
  Cases failed;
  bool has_built = false;
  bool has_read = false;
  bool has_printed = false;

  [[nodiscard]] auto rank() const { return std::tuple(-std::ssize(failed), has_read, has_printed); }
};

Showing showing_of(const Submission& program, const Cases& cases, Examiner& examiner) {
  const auto subject = examiner.subject({program.main(), program});
  Showing showing;
  for (const Case* each : cases) {
    const bool has_built = subject->build_for(*each).built.ok;
    const Transcript run = has_built ? subject->run(*each) : Transcript{};
    if (!has_built || !judge(*each, run).can_earn()) showing.failed.push_back(each);
    showing.has_built = showing.has_built || has_built;
    showing.has_read = showing.has_read || !run.typed.empty();
    showing.has_printed = showing.has_printed || !run.output.empty();
  }
  return showing;
}

// Students are told which file was graded, so hidden cases have a say only where there are no others.
Cases deciding_cases(const Suite& suite) {
  constexpr std::size_t most = 8;
  const bool is_all_hidden = std::ranges::all_of(suite.cases, &Case::hidden);
  Cases all;
  for (const Case& each : suite.cases) {
    if ((is_all_hidden || !each.hidden) && !passes_by_doing_nothing(each)) all.push_back(&each);
  }
  Cases spread;
  for (std::size_t i = 0; i < std::min(most, all.size()); ++i)
    spread.push_back(all[i * all.size() / std::min(most, all.size())]);
  return spread;
}

}  // namespace

Submission winner_among(Submission likeliest, Examiner& examiner) {
  std::vector<Submission> programs = std::exchange(likeliest.alternatives, {});
  const Cases cases = deciding_cases(examiner.suite());
  std::vector<Showing> showings{showing_of(likeliest, cases, examiner)};
  if (showings.front().failed.empty()) return likeliest;
  for (const Submission& other : programs) showings.push_back(showing_of(other, cases, examiner));
  programs.insert(programs.begin(), likeliest);

  std::size_t best = 0;
  for (std::size_t i = 1; i < programs.size() && showings.front().failed == cases; ++i) {
    // A program that does not build may well be the work that was meant, so a draft does not take its place.
    const auto is_a_part = [&](const auto& file) { return likeliest.files.contains(file.first); };
    const bool may_replace = showings.front().has_built || programs[i].main() == likeliest.main() ||
                             (programs[i].files.size() < likeliest.files.size() &&
                              std::ranges::all_of(programs[i].files, is_a_part));
    if (may_replace && showings[i].rank() > showings[best].rank()) best = i;
  }
  Submission winner = programs[best];
  std::tie(winner.renamed, winner.shown_folder) = std::tie(likeliest.renamed, likeliest.shown_folder);
  if (winner.main() != likeliest.main() && !has(winner.rivals, likeliest.main()))
    winner.rivals.push_back(likeliest.main());
  for (std::size_t i = 0; i < programs.size() && winner.contender.empty(); ++i) {
    const auto is_failed_there_too = [&](const Case* each) { return has(showings[i].failed, each); };
    if (std::ranges::all_of(showings[best].failed, is_failed_there_too)) continue;
    winner.contender = programs[i].main();
    winner.alternatives = {programs[i]};
  }
  return winner;
}

}  // namespace grader
