#pragma once

// The environment variables through which the grader instructs the shim.
#define SHIM_RAND "GRADER_RAND"        // a library's name, or values separated by commas
#define SHIM_CLOCK "GRADER_CLOCK"      // seconds since 1970, if the suite chose them
#define SHIM_CONSOLE "GRADER_CONSOLE"  // make stdio behave as it does at a terminal
#define SHIM_WINDOWS "GRADER_WINDOWS"  // forgive system("pause") and the like
#define SHIM_FILL "GRADER_FILL"        // the byte that uninitialised local variables hold
#define SHIM_TRACE "GRADER_TRACE"      // CPU milliseconds after which to sample; negative for real time

#define SHIM_USUAL_CLOCK 1700000000

#define SHIM_FEED "GRADER_FEED"    // generators that seed themselves draw from the library's rand()
#define SHIM_DRAWS "GRADER_DRAWS"  // set by the shim: the first of those draws, for another runtime
#define SHIM_DRAWS_HANDED_ON 256
#define SHIM_LINES "GRADER_LINES"  // as SHIM_TRACE, for a runtime that traces itself
#define SHIM_WATCH "GRADER_WATCH"  // which steps to record; see examine/snapshots.hpp
#define SHIM_SNAPSHOT_START '\x1e'
#define SHIM_SNAPSHOT_END '\x1f'

// The program is run many times over. See examine/trials.hpp.
#define SHIM_TRIALS "GRADER_TRIALS"
#define SHIM_TRIALS_FILE ".grader-trials"
#define SHIM_TYPED_FILE ".grader-typed"
#define SHIM_TRIED_FILE ".grader-tried"
#define SHIM_STEPS_FILE ".grader-steps"

// A run that leaves this file drew numbers which the suite could not choose.
#define SHIM_CHANCE_FILE ".grader-chance"

// A traced run writes one event a line here: a letter, a value, the output offset, then return addresses.
#define SHIM_TRACE_FILE ".grader-trace"
#define SHIM_EVENT_WRITE 'W'
#define SHIM_EVENT_READ 'I'
#define SHIM_EVENT_SEED 'S'
#define SHIM_EVENT_DRAW 'R'
#define SHIM_EVENT_CRASH 'C'
#define SHIM_EVENT_SAMPLE 'T'
