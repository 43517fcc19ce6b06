#pragma once

// What a player may do, however it is run beside the program.

#include "examine/player_protocol.hpp"
#include "examine/players.hpp"

namespace grader {

inline constexpr int most_restarts = 500;
inline constexpr std::size_t most_turns = 20'000;
inline constexpr Limits players_limits{
    .time = 10'000, .wall = 10'000, .memory = 1024 * megabyte, .output = 64 * megabyte};

[[noreturn]] void blame_player(const Case& wanted, const std::string& what);
[[noreturn]] void blame_for_typing_on(const Case& wanted);
[[noreturn]] void blame_for_restarting(const Case& wanted);
// `ending` is the player's whole run, if that is over.
std::string why_it_is_silent(const std::optional<Transcript>& ending, const Build& build);

Answer answer_for(const Case& wanted, const std::string& line);
RunRequest first_run_for(const RunRequest& request);
Ruling ruling_on_an_endless_dialogue();
Transcript with_ruling(Transcript dialogue, const Ruling& ruling, const Conditions& conditions,
                       bool drew_by_chance);

}  // namespace grader
