// A player and a program run side by side.

#include "examine/player_rules.hpp"
#include "judge/judge.hpp"
#include "run/correspondent.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

// One case, from the player's start to its verdict.
class Sitting {
 public:
  Sitting(const Case& wanted, const Build& build, Launcher& launcher)
      : wanted_(wanted),
        build_(build),
        player_(launcher, build.program, {.limits = players_limits, .files = wanted.player_files},
                wanted.hidden) {
    player_.type(opening_for(wanted));
  }

  // The answer is the one that ended the run.
  std::pair<Transcript, Answer> run(RunRequest request, const RunOnce& run_once) {
    std::size_t told = 0;
    std::optional<Answer> last;
    std::exception_ptr failure;
    request.player = [&](const Transcript& so_far) -> std::optional<std::string> {
      try {
        // Either of the two may be the one that never stops.
        if (so_far.typed.size() >= most_turns) {
          last = ruling_on_an_endless_dialogue();
          return std::nullopt;
        }
        Answer answer = ask(news_of_a_wait(
            std::string_view(so_far.output).substr(std::exchange(told, so_far.output.size()))));
        if (auto* typing = std::get_if<Typing>(&answer)) return std::move(typing->line);
        last = std::move(answer);
      } catch (...) {
        failure = std::current_exception();
      }
      return std::nullopt;
    };
    Transcript dialogue = run_once(request);
    if (failure) std::rethrow_exception(failure);
    Answer answer = last ? *last : ask_after(dialogue, std::min(told, dialogue.output.size()));
    return {std::move(dialogue), std::move(answer)};
  }

 private:
  Answer ask(std::string news) {
    player_.type(std::move(news));
    const auto line = player_.take_line();
    if (!line) blame_player(wanted_, why_it_is_silent(player_.ending(), build_));
    return answer_for(wanted_, *line);
  }

  // A crash is the student's whatever the player makes of it, and few players are written with one in mind.
  Answer ask_after(const Transcript& dialogue, std::size_t told) {
    try {
      Answer answer = ask(news_of_the_end(std::string_view(dialogue.output).substr(told), dialogue));
      if (std::holds_alternative<Typing>(answer)) blame_for_typing_on(wanted_);
      return answer;
    } catch (const Error&) {
      if (!ended_badly(wanted_, dialogue)) throw;
      return Ruling{};
    }
  }

  const Case& wanted_;
  const Build& build_;
  Correspondent player_;
};

}  // namespace

Transcript Players::play(const Case& wanted, const RunRequest& request, const RunOnce& run_once) {
  Sitting sitting(wanted, build_for(wanted), workshop_.launcher());
  RunRequest each = first_run_for(request);
  bool drew_by_chance = false;
  for (int restarts = 0; restarts <= most_restarts; ++restarts) {
    auto [dialogue, answer] = sitting.run(each, run_once);
    drew_by_chance = drew_by_chance || dialogue.drew_by_chance;
    if (const auto* ruling = std::get_if<Ruling>(&answer))
      return with_ruling(std::move(dialogue), *ruling, each.conditions, drew_by_chance);
    const Conditions& chosen = std::get<Restart>(answer).conditions;
    std::tie(each.conditions.rand, each.conditions.clock) = std::tie(chosen.rand, chosen.clock);
  }
  blame_for_restarting(wanted);
}

}  // namespace grader
