#pragma once

// The shim is preloaded into a candidate. It is C, so that it brings in no C++ library of its own.

#include <dlfcn.h>
#include <stdbool.h>

#include "settings.h"

#define EXPORTED __attribute__((visibility("default")))

// The definition that this library stands in front of.
#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

void trace_start(long sample_after_ms);

void trace_event(char kind, unsigned long value);
