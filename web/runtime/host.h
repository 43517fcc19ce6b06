#pragma once

// What the worker gives a program besides system calls. See web/src/worker/wasm_program.ts.

#ifdef __cplusplus
extern "C" {
#endif

#define FROM_HOST(name) __attribute__((import_module("grader"), import_name(name)))
// A student may have a function of the same name.
#define REPLACEABLE __attribute__((weak))

// Writes the arguments and then the environment, each list ended by a null. It returns the number of
// arguments.
FROM_HOST("launch") int grader_launch(char** lists, unsigned long size);
// It returns how many steps to take before the next look.
FROM_HOST("look") int grader_look(void);
// False if memory cannot reach that far.
FROM_HOST("grow") int grader_grow(const void* end);
FROM_HOST("sleep") void grader_pause(double milliseconds);
FROM_HOST("crash") __attribute__((noreturn)) void grader_crash(int signal);
// From here on, the run may not be the one that `check` would see. The kinds are those of
// grader/report/browser_differences.hpp.
FROM_HOST("doubt") void grader_doubt(const char* kind, const char* detail);
FROM_HOST("noteThrow") void grader_note_throw(void);
FROM_HOST("trace") void grader_trace(int kind, unsigned value);
FROM_HOST("clockReadings") int grader_clock_readings(void);

// What the heap is filled with in a run that tries whether unset memory matters. Otherwise it is negative.
extern int grader_junk;

#ifdef __cplusplus
}
#endif
