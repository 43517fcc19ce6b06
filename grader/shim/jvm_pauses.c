// Thread.sleep() and Object.wait(), which the Java library hands to its virtual machine under these names.

#include <stddef.h>

#include "shim.h"

// A JNIEnv points at a table of functions, in places that the JNI specification fixes.
typedef void*** JniEnvironment;
enum { GET_STATIC_METHOD_ID = 113, CALL_STATIC_INT_METHOD = 129 };

// The machine has threads of its own, so it is asked how many are the program's.
static bool is_only_thread(JniEnvironment jni, void* thread_class) {
  void* (*const find)(JniEnvironment, void*, const char*, const char*) =
      (__typeof__(find))(*jni)[GET_STATIC_METHOD_ID];
  int (*const call)(JniEnvironment, void*, void*, ...) = (__typeof__(call))(*jni)[CALL_STATIC_INT_METHOD];
  void* active_count = find(jni, thread_class, "activeCount", "()I");
  return active_count != NULL && call(jni, thread_class, active_count) == 1;
}

// What is left to wait. Even a wait of nothing is made, since it must notice an interrupt.
static int64_t after_skipping(JniEnvironment jni, void* thread_class, int64_t length, int64_t unit) {
  if (length <= 0) return length;
  if (length < INT64_MAX / unit && is_only_thread(jni, thread_class) && skip_pause(length * unit)) return 0;
  let_the_clock_run();
  return length;
}

EXPORTED void JVM_Sleep(JniEnvironment jni, void* thread_class, int64_t length) {
  // Java 21 added that function, and changed this one from milliseconds to nanoseconds.
  const int64_t unit = dlsym(RTLD_DEFAULT, "JVM_VirtualThreadStart") != NULL ? 1 : 1000000;
  NEXT(JVM_Sleep)(jni, thread_class, after_skipping(jni, thread_class, length, unit));
}

EXPORTED void JVM_SleepNanos(JniEnvironment jni, void* thread_class, int64_t length) {
  NEXT(JVM_SleepNanos)(jni, thread_class, after_skipping(jni, thread_class, length, 1));
}

// The library's own threads wait too, but not until their time is up.
EXPORTED void JVM_MonitorWait(JniEnvironment jni, void* object, int64_t milliseconds) {
  struct timespec before;
  struct timespec after;
  clock_gettime(CLOCK_MONOTONIC, &before);
  NEXT(JVM_MonitorWait)(jni, object, milliseconds);
  clock_gettime(CLOCK_MONOTONIC, &after);
  if (milliseconds > 0 && (length_of(after) - length_of(before)) / 1000000 >= milliseconds)
    let_the_clock_run();
}

// The first class to come this way is the program's.
EXPORTED void* JVM_DefineClassWithSource(JniEnvironment jni, const char* name, void* loader, const void* code,
                                         int32_t size, void* domain, const char* source) {
  static bool has_begun;
  void* defined = NEXT(JVM_DefineClassWithSource)(jni, name, loader, code, size, domain, source);
  if (!__atomic_exchange_n(&has_begun, true, __ATOMIC_RELAXED)) rewind_clock();
  return defined;
}
