#pragma once

// What the worker gives a program besides WASI. See web/src/worker/wasm_program.ts.

#ifdef __cplusplus
extern "C" {
#endif

#define FROM_HOST(name) __attribute__((import_module("grader"), import_name(name)))

// It returns how many steps to take before the next look.
FROM_HOST("look") int grader_look(void);
FROM_HOST("crash") __attribute__((noreturn)) void grader_crash(int signal);
FROM_HOST("noteThrow") void grader_note_throw(void);
FROM_HOST("trace") void grader_trace(int kind, unsigned long value);
FROM_HOST("clockReadings") int grader_clock_readings(void);

#ifdef __cplusplus
}
#endif
