// Thread.sleep(), which the Java library hands to its virtual machine under these names.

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
  return length > 0 && length < INT64_MAX / unit && is_only_thread(jni, thread_class) &&
                 skip_pause(length * unit)
             ? 0
             : length;
}

EXPORTED void JVM_Sleep(JniEnvironment jni, void* thread_class, int64_t length) {
  // Java 21 added that function, and changed this one from milliseconds to nanoseconds.
  const int64_t unit = dlsym(RTLD_DEFAULT, "JVM_VirtualThreadStart") != NULL ? 1 : 1000000;
  NEXT(JVM_Sleep)(jni, thread_class, after_skipping(jni, thread_class, length, unit));
}

EXPORTED void JVM_SleepNanos(JniEnvironment jni, void* thread_class, int64_t length) {
  NEXT(JVM_SleepNanos)(jni, thread_class, after_skipping(jni, thread_class, length, 1));
}
