#pragma once

// A server is a program that is launched once and then runs many cases. It has a socket for its stdin. An
// order on that is one byte, with a run's stdin, stdout and stderr. It answers SERVER_STARTED, and then one
// of the others.

#include <stdint.h>

// What differs between the runs of a resident server is in these files, which it removes: a compiler's
// command, a word a line; and the variables for recording steps, with a zero byte between them.
#define SERVER_COMMAND_FILE ".grader-command"
#define SERVER_ENVIRONMENT_FILE ".grader-environment"

enum ServerEvent {
  SERVER_STARTED,
  SERVER_ENDED,
  // The run may not have gone as one with a launch of its own would.
  SERVER_IN_DOUBT,
  // In place of SERVER_STARTED: it can take no more.
  SERVER_WORN_OUT
};

struct ServerNews {
  int32_t event;
  int32_t value;  // a process id, or a wait status
  int64_t cpu_microseconds;
  int64_t peak_kilobytes;
};
