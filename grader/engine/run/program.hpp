#pragma once

#include <functional>
#include <memory>

#include "model/conditions.hpp"
#include "model/transcript.hpp"
#include "os/files.hpp"
#include "run/call_filter.hpp"

namespace grader {

// How one launch of a program can run many cases, with the same results. See shim/server.h.
struct Serving {
  enum class Way { none, forks, threads };

  Way way = Way::none;
  // In place of the program's own, if there are any. The first is then the executable.
  Strings arguments;
  std::vector<std::shared_ptr<const fs::path>> folders;
  // With threads: whether text that a run wrote might have been otherwise in a launch of its own.
  bool (*is_a_giveaway)(const std::string&) = nullptr;
  // The launch is the same for every student, so it is made at the first run, and no other program ends it.
  bool is_resident = false;
  // Variables that it takes afresh for each run.
  Strings variables;
  // What a resident server is given with each run, in place of the folder that holds the program.
  std::shared_ptr<const std::string> program;
  fs::path programs_folder;
};

// Something that can be started in the sandbox.
struct Program {
  fs::path executable;
  Strings arguments;  // from argv[0]
  Strings environment;
  // More of it, for runs in which prompts must show in time.
  Strings dialogue_environment;
  std::vector<fs::path> readable;
  std::vector<fs::path> listable;
  // Files that its runtime leaves for us in the scratch folder.
  Strings reports;
  Role role = Role::candidate;
  // It stands on the C library alone, so the shim can make pipes behave like a terminal, and fix its clock
  // and its unset memory.
  bool takes_whole_shim = false;
  bool needs_terminal = false;
  // It maps far more memory than it uses, as virtual machines and the sanitizers do.
  bool reserves_memory = false;
  bool windows_habits = false;
  // What its global variables take, before any of it has run.
  std::size_t static_bytes = 0;
  Serving serving;
  // Only the shim and system calls can tell it anything new, so a loop whose state repeats is endless.
  bool is_self_contained = false;
  // At SIGURG its runtime looks whether it only counts for ever, and if so goes into a loop that repeats.
  bool takes_a_nudge = false;
};

// Given the dialogue so far: the next line to type, or nothing for end of input.
using Player = std::function<std::optional<std::string>(const Transcript&)>;

// A stretch of a run with limits of its own on time and output, which are counted from its start.
struct Lap {
  // In the output.
  std::size_t offset = 0;
  Limits limits;
};

struct RunRequest {
  Conditions conditions;
  Strings input;
  // The last line of `input` has no newline after it.
  bool ends_open = false;
  // Takes over when `input` is used up.
  Player player;
  // A copy of the player starts afresh, so the run can be made again.
  bool player_is_a_value = false;
  // When there is no line left to type, the run is over. Otherwise the program gets end of input.
  bool leaves_it_waiting = false;
  // Type everything at once. Much faster for a very long input, but the order is not seen.
  bool pour = false;
  // Files to bring back from the scratch folder.
  Strings wanted_files;
  bool want_all_files = false;
  // Whether a run that starts like this is not worth waiting for. Asked when the output passes
  // `enough_output` bytes and each time that doubles, and when the program is slow to go on.
  std::function<bool(const Transcript&)> is_hopeless;
  std::size_t enough_output = 0;
  // The same, asked of a program that lingers after the end of its input.
  std::function<bool(const Transcript&)> is_complete;
  // Visual Studio's debug builds use this value, so students know the numbers that it makes.
  unsigned char uninitialised_byte = 0xCC;
  // It shares no server, and without Landlock no time, with a run that a student may see.
  bool is_hidden = false;
  // No verdict depends on it, so a server may run it though it starts processes, or shows the server.
  bool is_a_trial = false;
  bool trace = false;
  // For a traced run: when to see where the program is. CPU time, or real time if negative.
  Milliseconds sample_after = 0;
  // For a traced run that records steps in place of events: which. See examine/snapshots.hpp.
  std::string watch;
  // Which one a run with this output is in.
  std::function<Lap(std::string_view)> lap;

  [[nodiscard]] bool can_be_repeated() const { return !player || player_is_a_value; }
};

}  // namespace grader
