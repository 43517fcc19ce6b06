#pragma once

#include <functional>

#include "dialogue/conditions.hpp"
#include "dialogue/transcript.hpp"
#include "run/call_filter.hpp"

namespace grader {

// Something that can be started in the sandbox.
struct Program {
  fs::path executable;
  Strings arguments;  // from argv[0]
  Strings environment;
  std::vector<fs::path> readable;
  std::vector<fs::path> listable;
  Role role = Role::candidate;
  // C or C++ that takes the shim, which makes pipes behave like a terminal and fixes the clock.
  bool native = false;
  bool needs_terminal = false;
  // It maps far more memory than it uses, as Java and the sanitizers do.
  bool reserves_memory = false;
  bool windows_habits = false;
  // The same for programs that behave the same, wherever they are stored. Empty when that is not known.
  std::string identity;
};

// Given the dialogue so far: the next line to type, or nothing for end of input.
using Player = std::function<std::optional<std::string>(const Transcript&)>;

struct RunRequest {
  Conditions conditions;
  Strings input;
  // Takes over when `input` is used up.
  Player player;
  // Type everything at once. Much faster for a very long input, but the order is not seen.
  bool pour = false;

  // Files to bring back from the scratch folder.
  Strings wanted_files;
  bool want_all_files = false;

  // Whether output that starts like this has already failed. Asked when the output passes `enough_output`
  // bytes and each time that doubles, and when the program is slow to go on.
  std::function<bool(std::string_view)> has_failed;
  std::size_t enough_output = 0;

  // Visual Studio's debug builds use this value, so students know the numbers that it makes.
  unsigned char uninitialised_byte = 0xCC;
  bool trace = false;
  // For a traced run: when to see where the program is. CPU time, or real time if negative.
  milliseconds sample_after{0};
};

}  // namespace grader
