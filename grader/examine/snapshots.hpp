#pragma once

// A run that records its steps is given GRADER_WATCH, "FROM TO FROM TO MOST". As each line of the student's
// starts, the recorder flushes the program's output and writes a snapshot into it, between the bytes 1E and
// 1F. So steps, output and typed lines come in their true order. It ends the program after MOST snapshots.
// Those outside the two stretches have only the first of these fields, which have tabs between them:
//   DEPTH FILE LINE POSITION MARKS FUNCTION, then NAME VALUE SIZE for each variable in sight
// FILE is as the submission names it. POSITION grows along a function's code, and DEPTH with each call. SIZE
// is how many items a value has, or -1. The MARKS are letters:
//   e  a call has just begun      l  this is the function's last line
//   r  the call is over           x  this line has raised an exception
//   n  with r: it came to its end, and gives nothing back

#include "model/probe.hpp"

namespace grader {

struct Snapshot {
  // One that is outside the stretches has no place.
  Moment at;
  long position = 0;
  long depth = 0;
  std::string marks;
};

inline constexpr const char* snapshots_file = ".grader-snapshots";

// Moves them out of the output, into that file of the run's.
void set_snapshots_aside(Transcript& run);

// The program could have written these itself, so nothing in them is trusted to be well formed.
std::vector<Snapshot> snapshots_in(const Transcript& run);

}  // namespace grader
