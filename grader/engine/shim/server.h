#pragma once

// A server is a program that is launched once and then runs many cases. It has a socket for its stdin. An
// order on that is one byte, with a run's stdin, stdout and stderr. It answers SERVER_STARTED, and then one
// of the others.

#include <stdint.h>

// What differs between the runs of a resident server is in these files, which it removes: a compiler's
// command, a word a line; variables, with a zero byte between them; and a Java program's classes.
#define SERVER_COMMAND_FILE ".grader-command"
#define SERVER_ENVIRONMENT_FILE ".grader-environment"
#define SERVER_PROGRAM_FILE ".grader-classes"

enum ServerEvent {
  SERVER_STARTED,
  SERVER_ENDED,
  // The run may not have gone as one with a launch of its own would.
  SERVER_IN_DOUBT,
  // Nothing caught an exception, whose trace shows the server.
  SERVER_THREW,
  // It is proved to go on for ever in silence.
  SERVER_ENDLESS,
  // In place of SERVER_STARTED: it can take no more.
  SERVER_WORN_OUT
};

struct ServerNews {
  int32_t event;
  int32_t value;  // a process id, or a wait status
  int64_t cpu_microseconds;
  int64_t peak_kilobytes;
};
