#include "examine/player_rules.hpp"

#include <fmt/format.h>

#include "report/word_fault.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {

void blame_player(const Case& wanted, const std::string& what) {
  fail("{}:{}: on case {} the player {} {}. That is the suite's fault; mend the player", wanted.file,
       wanted.line, in_quotes(wanted.name), wanted.player.empty() ? "" : base_name(wanted.player.front()),
       what);
}

void blame_for_typing_on(const Case& wanted) {
  blame_player(wanted, "typed a line after the program had ended, where it must give a verdict");
}

void blame_for_restarting(const Case& wanted) {
  blame_player(wanted, fmt::format("started the program again over {} times", most_restarts));
}

std::string why_it_is_silent(const std::optional<Transcript>& ending, const Build& build) {
  if (!ending) return "waited for more, without a whole line of answer";
  Transcript run = *ending;
  if (!run.exited_with(0) && build.toolchain->read_ending != nullptr)
    build.toolchain->read_ending(run, build);
  if (run.exited_with(0)) return "ended without a verdict";
  const auto place = run.uncaught ? run.uncaught->place : std::nullopt;
  return word_ending(run, players_limits) +
         (place ? fmt::format(", at {}:{}", place->file, place->line) : "");
}

Answer answer_for(const Case& wanted, const std::string& line) {
  try {
    return answer_in(line, wanted.conditions);
  } catch (const Error& error) {
    blame_player(wanted, error.what());
  }
}

RunRequest first_run_for(const RunRequest& request) {
  return {.conditions = request.conditions,
          .input = request.input,
          .leaves_it_waiting = true,
          .wanted_files = request.wanted_files,
          .uninitialised_byte = request.uninitialised_byte,
          .is_hidden = request.is_hidden};
}

Ruling ruling_on_an_endless_dialogue() {
  return {Ruling::Kind::review, fmt::format("The dialogue had not ended after {} typed lines.", most_turns)};
}

Transcript with_ruling(Transcript dialogue, const Ruling& ruling, const Conditions& conditions,
                       bool drew_by_chance) {
  Ruling& kept = dialogue.ruling.emplace(ruling);
  std::tie(kept.rand, kept.clock) = std::tie(conditions.rand, conditions.clock);
  dialogue.drew_by_chance = drew_by_chance;
  return dialogue;
}

}  // namespace grader
