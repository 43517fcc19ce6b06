/* Put before a switchboard, as C or as C++. See repair/switchboard.hpp. It includes nothing, so that a
   program which lacks an #include still lacks it. */

#pragma once

extern void* grader_trial_find(void* library, const char* name) __asm__("dlsym");

static int grader_trial_number;
static void (*grader_trial_step)(int, const char*, double);

__attribute__((constructor(101))) static void grader_trial_start(void) {
  grader_trial_number = *(int*)grader_trial_find(0, "grader_trial_chosen");
  grader_trial_step = (void (*)(int, const char*, double))grader_trial_find(0, "grader_trial_step");
}

static void grader_trial_at(int where) { grader_trial_step(where, 0, 0); }

#define grader_trial_set(where, name, value) grader_trial_step(where, name, (double)(value))
#define grader_trial_unset(plain) GRADER_TRIAL_JUNK
#define grader_trial_drop(expression) ((void)(expression))
