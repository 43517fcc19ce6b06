#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>

namespace grader {

struct Outside {
  // Keeps the program from being held up by its console. It gives the size of the output so far, or nothing
  // to give up.
  std::function<std::optional<std::size_t>()> attend;
  // Every read of stdin from now on finds its end.
  bool input_has_ended = false;
  // Called if stopping it made a long write end early, which not every program makes up for.
  std::function<void()> on_spoiling;
};

// Watches a process with one thread and no timer for a few milliseconds. If it comes back to an instruction
// with every register and every byte of memory as they were, and has done nothing between but print, it will
// do so for ever. Then this is how many bytes it prints each time round, and the output ends with them.
std::optional<std::size_t> find_repetition(pid_t process, const Outside& outside);

// Follows such a process twice round a silent loop, an instruction at a time. If what changed between the two
// rounds reaches no branch, address or divisor, every later round takes the same path.
bool only_counts(pid_t process, const Outside& outside);

// Sends a signal at a moment when it can cut no system call short. False if this is not one.
bool signal_between_calls(pid_t process, int signal, const Outside& outside);

}  // namespace grader
