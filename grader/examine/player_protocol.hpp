#pragma once

#include <variant>

#include "model/suite.hpp"

namespace grader {

// The lines that pass between the grader and a player, as docs/players.md has them.

std::string opening_for(const Case& wanted);
std::string news_of_a_wait(std::string_view output);
std::string news_of_the_end(std::string_view output, const Transcript& run);

struct Typing {
  std::string line;
};

struct Restart {
  Conditions conditions;
};

using Answer = std::variant<Typing, Ruling, Restart>;

// An Error that says what is wrong with it, as the rest of a sentence about the player.
Answer answer_in(const std::string& line, const Conditions& of_the_case);

}  // namespace grader
