// With no threads, a player and a program cannot both be waiting. So the player runs once, and the program
// starts afresh for each line that is typed.

#include "examine/player_rules.hpp"
#include "judge/judge.hpp"
#include "run/recording.hpp"
#include "text/error.hpp"
#include "web/dialogue.hpp"

namespace grader {
namespace {

class ReplayedSitting {
 public:
  ReplayedSitting(const Case& wanted, const RunRequest& request, const RunOnce& run_once)
      : wanted_(wanted), run_once_(run_once), each_(first_run_for(request)) {}

  Transcript hold(const Build& build, Launcher& launcher) {
    try {
      const Transcript whole = launcher.run(
          build.program, {.conditions = {.limits = players_limits, .files = wanted_.player_files},
                          .input = {opening_for(wanted_)},
                          .player = [&](const Transcript& so_far) { return next_news(so_far.output, build); },
                          .leaves_it_waiting = true});
      if (!ruling_) take_answer(whole.output + "\n");
      if (!ruling_) blame_player(wanted_, why_it_is_silent(whole, build));
    } catch (const Error&) {
      if (!dialogue_ || dialogue_->left_waiting || !ended_badly(wanted_, *dialogue_)) throw;
    }
    if (dialogue_ && !doubt_.empty()) dialogue_->files[doubt_file] = doubt_;
    return with_ruling(dialogue_.value_or(Transcript{}), ruling_.value_or(Ruling{}), each_.conditions,
                       drew_by_chance_);
  }

 private:
  std::optional<std::string> next_news(const std::string& answers, const Build& build) {
    if (dialogue_ && !take_answer(answers)) blame_player(wanted_, why_it_is_silent(std::nullopt, build));
    if (each_.input.size() >= most_turns) ruling_ = ruling_on_an_endless_dialogue();
    if (ruling_) return std::nullopt;
    const Transcript& run = dialogue_.emplace(run_once_(each_));
    if (doubt_.empty() && run.files.contains(doubt_file)) doubt_ = run.files.at(doubt_file);
    drew_by_chance_ = drew_by_chance_ || run.drew_by_chance;
    const std::string_view news =
        std::string_view(run.output)
            .substr(std::min(std::exchange(told_, run.output.size()), run.output.size()));
    return run.left_waiting ? news_of_a_wait(news) : news_of_the_end(news, run);
  }

  // False if the player has written no more.
  bool take_answer(std::string_view answers) {
    const auto line = take_line(answers, taken_);
    if (!line) return false;
    const Answer answer = answer_for(wanted_, *line);
    if (const auto* typing = std::get_if<Typing>(&answer)) {
      if (!dialogue_ || !dialogue_->left_waiting) blame_for_typing_on(wanted_);
      each_.input.push_back(typing->line);
    } else if (const auto* restart = std::get_if<Restart>(&answer)) {
      if (++restarts_ > most_restarts) blame_for_restarting(wanted_);
      std::tie(each_.conditions.rand, each_.conditions.clock) =
          std::tie(restart->conditions.rand, restart->conditions.clock);
      each_.input = wanted_.input;
      told_ = 0;
    } else {
      ruling_ = std::get<Ruling>(answer);
    }
    return true;
  }

  const Case& wanted_;
  const RunOnce& run_once_;
  RunRequest each_;
  std::optional<Transcript> dialogue_;
  std::optional<Ruling> ruling_;
  std::size_t taken_ = 0;
  std::size_t told_ = 0;
  int restarts_ = 0;
  bool drew_by_chance_ = false;
  // The first, of any of the runs.
  std::string doubt_;
};

}  // namespace

Transcript Players::play(const Case& wanted, const RunRequest& request, const RunOnce& run_once) {
  return ReplayedSitting(wanted, request, run_once).hold(build_for(wanted), workshop_.launcher());
}

}  // namespace grader
