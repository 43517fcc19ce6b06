// Where a Java program begins, and its pauses. The library hands those to its virtual machine under these
// names.

#include <limits.h>
#include <pthread.h>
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

// The virtual machine's own threads, which time out unasked. They are there before the program begins.
enum { MOST_EARLY_THREADS = 64 };
static pthread_t early_threads[MOST_EARLY_THREADS];
static int early_count;
static pthread_t main_thread;
static bool has_begun;

EXPORTED int pthread_create(pthread_t* restrict thread, const pthread_attr_t* restrict attributes,
                            void* (*start)(void*), void* restrict argument) {
  const bool is_early = !__atomic_load_n(&has_begun, __ATOMIC_ACQUIRE);
  const int status = NEXT(pthread_create)(thread, attributes, start, argument);
  const int place = status == 0 && is_early ? __atomic_fetch_add(&early_count, 1, __ATOMIC_RELAXED) : INT_MAX;
  if (place < MOST_EARLY_THREADS) early_threads[place] = *thread;
  return status;
}

bool is_a_java_programs_thread(void) {
  if (!__atomic_load_n(&has_begun, __ATOMIC_ACQUIRE)) return false;
  for (int i = 0; i < MOST_EARLY_THREADS; ++i) {
    if (pthread_equal(early_threads[i], pthread_self())) return pthread_equal(main_thread, pthread_self());
  }
  return true;
}

// System.nanoTime(). As it starts, the library takes the order of Map.of() and Set.of() from this.
EXPORTED int64_t JVM_NanoTime(JniEnvironment jni, void* system_class) {
  (void)jni, (void)system_class;
  const int64_t uptime = 100000 * INT64_C(1000000000);
  return uptime + (__atomic_load_n(&has_begun, __ATOMIC_ACQUIRE) ? time_since_first_look() : 0);
}

// The first class to come this way is the program's.
EXPORTED void* JVM_DefineClassWithSource(JniEnvironment jni, const char* name, void* loader, const void* code,
                                         int32_t size, void* domain, const char* source) {
  void* defined = NEXT(JVM_DefineClassWithSource)(jni, name, loader, code, size, domain, source);
  if (__atomic_load_n(&has_begun, __ATOMIC_ACQUIRE)) return defined;
  main_thread = pthread_self();
  rewind_clock();
  __atomic_store_n(&has_begun, true, __ATOMIC_RELEASE);
  return defined;
}
