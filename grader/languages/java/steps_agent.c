// Records a Java program's steps, as examine/snapshots.hpp describes, through the virtual machine's own
// interface for debuggers. It is compiled when it is first needed, against the JDK that runs it.

#include <jvmti.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static jvmtiEnv* tool;
// Two stretches of steps to write in full, and the most to take.
static long bounds[5];
static long steps;
static char text[1 << 14];
static size_t length;
static jclass helper;
// Only the first thread to reach the program is followed, and not while it writes a snapshot.
static JNIEnv* followed;
static bool is_busy;

static void release(void* memory) { (*tool)->Deallocate(tool, memory); }

// The submission's name for the class's file, which ends at a newline. Null if it is not the student's.
static const char* own_name_of(jclass type) {
  char* file = NULL;
  jobject loader = NULL;
  const char* names = getenv("GRADER_WATCHED");
  if ((*tool)->GetClassLoader(tool, type, &loader) != 0 || loader == NULL ||
      (*tool)->GetSourceFileName(tool, type, &file) != 0)
    return NULL;
  char entry[512];
  snprintf(entry, sizeof entry, "\n%s\t", file);
  release(file);
  const char* found = names == NULL ? NULL : strstr(names, entry);
  return found == NULL ? NULL : found + strlen(entry);
}

static void call_helper(JNIEnv* java, const char* method, const char* signature, const jvalue* arguments) {
  jstring result = (*java)->CallStaticObjectMethodA(
      java, helper, (*java)->GetStaticMethodID(java, helper, method, signature), arguments);
  if ((*java)->ExceptionCheck(java)) return (*java)->ExceptionClear(java);
  const size_t size = (size_t)(*java)->GetStringUTFLength(java, result);
  if (length + size + 2 > sizeof text) return;
  (*java)->GetStringUTFRegion(java, result, 0, (*java)->GetStringLength(java, result), text + length);
  length += size;
}

static void write_local(JNIEnv* java, jthread thread, jint depth, const jvmtiLocalVariableEntry* local) {
  const char type = local->signature[0];
  jvalue arguments[3] = {{.l = (*java)->NewStringUTF(java, local->name)}, {.c = (jchar)type}, {.j = 0}};
  jvalue small = {.j = 0};
  if (type == 'L' || type == '[') {
    if ((*tool)->GetLocalObject(tool, thread, depth, local->slot, &arguments[1].l) == 0)
      call_helper(java, "variable", "(Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/String;", arguments);
    return;
  }
  if (type == 'F' || type == 'D') {
    if (type == 'F' ? (*tool)->GetLocalFloat(tool, thread, depth, local->slot, &small.f)
                    : (*tool)->GetLocalDouble(tool, thread, depth, local->slot, &small.d))
      return;
    arguments[2].d = type == 'F' ? small.f : small.d;
    return call_helper(java, "fraction", "(Ljava/lang/String;CD)Ljava/lang/String;", arguments);
  }
  if (type == 'J' ? (*tool)->GetLocalLong(tool, thread, depth, local->slot, &small.j)
                  : (*tool)->GetLocalInt(tool, thread, depth, local->slot, &small.i))
    return;
  arguments[2].j = type == 'J' ? small.j : small.i;
  call_helper(java, "whole", "(Ljava/lang/String;CJ)Ljava/lang/String;", arguments);
}

static void write_variables(JNIEnv* java, jthread thread, jint depth, jvmtiFrameInfo frame, jclass owner) {
  jint count = 0;
  jvmtiLocalVariableEntry* locals = NULL;
  (*tool)->GetLocalVariableTable(tool, frame.method, &count, &locals);
  for (const jvmtiLocalVariableEntry* local = locals; local < locals + count; ++local) {
    if (frame.location >= local->start_location && frame.location < local->start_location + local->length)
      write_local(java, thread, depth, local);
    release(local->name);
    release(local->signature);
    release(local->generic_signature);
  }
  release(locals);
  call_helper(java, "statics", "(Ljava/lang/Class;)Ljava/lang/String;", &(jvalue){.l = owner});
}

static int line_of(jvmtiFrameInfo frame) {
  jint count = 0;
  jvmtiLineNumberEntry* rows = NULL;
  (*tool)->GetLineNumberTable(tool, frame.method, &count, &rows);
  jvmtiLineNumberEntry best = {-1, 0};
  for (jint i = 0; i < count; ++i) {
    if (rows[i].start_location <= frame.location && rows[i].start_location > best.start_location)
      best = rows[i];
  }
  release(rows);
  return best.line_number;
}

// A method may start with a loop, which comes back to its first instruction.
static bool is_entry(jthread thread, jvmtiFrameInfo frame, jint frames) {
  static jvmtiFrameInfo callers[256];
  static jint last_frames;
  jvmtiFrameInfo caller = {NULL, 0};
  (*tool)->GetFrameLocation(tool, thread, 1, &caller.method, &caller.location);
  jvmtiFrameInfo* known = &callers[frames % 256];
  const bool is_new =
      last_frames < frames || known->method != caller.method || known->location != caller.location;
  *known = caller;
  last_frames = frames;
  return frame.location == 0 && is_new;
}

static void write_snapshot(JNIEnv* java, jthread thread, jint depth, jvmtiFrameInfo frame, bool is_thrown) {
  if (followed == NULL) followed = java;
  if (followed != java || is_busy) return;
  if (steps == bounds[4]) _exit(EXIT_FAILURE);
  is_busy = true;
  if (helper == NULL) helper = (*java)->NewGlobalRef(java, (*java)->FindClass(java, "GraderSteps"));
  if (helper == NULL) _exit(EXIT_FAILURE);
  jint frames = 0;
  (*tool)->GetFrameCount(tool, thread, &frames);
  length = (size_t)sprintf(text, "\x1e%d", frames - depth);
  if ((steps >= bounds[0] && steps < bounds[1]) || (steps >= bounds[2] && steps < bounds[3])) {
    jclass owner = NULL;
    char* name = NULL;
    (*tool)->GetMethodDeclaringClass(tool, frame.method, &owner);
    (*tool)->GetMethodName(tool, frame.method, &name, NULL, NULL);
    const char* file = own_name_of(owner);
    const char* marks = is_thrown ? "x" : is_entry(thread, frame, frames) ? "e" : "";
    length +=
        (size_t)sprintf(text + length, "\t%.*s\t%d\t%ld\t%s\t%.1000s", (int)(strcspn(file, "\n") % 1000),
                        file, line_of(frame), (long)frame.location, marks, name);
    release(name);
    write_variables(java, thread, depth, frame, owner);
  }
  text[length++] = '\x1f';
  ++steps;
  (*java)->CallStaticVoidMethod(java, helper, (*java)->GetStaticMethodID(java, helper, "flush", "()V"));
  (*java)->ExceptionClear(java);
  if (write(STDOUT_FILENO, text, length) < 0) _exit(EXIT_FAILURE);
  is_busy = false;
}

static void JNICALL on_breakpoint(jvmtiEnv* unused, JNIEnv* java, jthread thread, jmethodID method,
                                  jlocation location) {
  (void)unused;
  write_snapshot(java, thread, 0, (jvmtiFrameInfo){method, location}, false);
}

// One that the library throws and catches is nothing to the program.
static void JNICALL on_exception(jvmtiEnv* unused, JNIEnv* java, jthread thread, jmethodID method,
                                 jlocation location, jobject error, jmethodID catcher, jlocation handler) {
  (void)unused, (void)method, (void)location, (void)error, (void)handler;
  jvmtiFrameInfo frames[32];
  jint count = 0;
  if (followed != java || is_busy) return;
  (*tool)->GetStackTrace(tool, thread, 0, sizeof frames / sizeof *frames, frames, &count);
  for (jint depth = 0; depth < count; ++depth) {
    jclass owner = NULL;
    (*tool)->GetMethodDeclaringClass(tool, frames[depth].method, &owner);
    if (own_name_of(owner) != NULL) return write_snapshot(java, thread, depth, frames[depth], true);
    if (frames[depth].method == catcher) return;
  }
}

static void JNICALL on_class(jvmtiEnv* unused, JNIEnv* java, jthread thread, jclass type) {
  (void)unused, (void)java, (void)thread;
  jint count = 0;
  jmethodID* methods = NULL;
  if (own_name_of(type) == NULL || (*tool)->GetClassMethods(tool, type, &count, &methods) != 0) return;
  for (jint i = 0; i < count; ++i) {
    jint lines = 0;
    jvmtiLineNumberEntry* rows = NULL;
    (*tool)->GetLineNumberTable(tool, methods[i], &lines, &rows);
    for (jint j = 0; j < lines; ++j) (*tool)->SetBreakpoint(tool, methods[i], rows[j].start_location);
    release(rows);
  }
  release(methods);
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* machine, char* options, void* unused) {
  (void)options, (void)unused;
  char* settings = getenv("GRADER_WATCH");
  if (settings == NULL || (*machine)->GetEnv(machine, (void**)&tool, JVMTI_VERSION_1_2) != JNI_OK)
    return JNI_ERR;
  for (size_t i = 0; i < sizeof bounds / sizeof *bounds; ++i) bounds[i] = strtol(settings, &settings, 10);
  const jvmtiCapabilities needs = {.can_generate_breakpoint_events = 1,
                                   .can_generate_exception_events = 1,
                                   .can_access_local_variables = 1,
                                   .can_get_line_numbers = 1,
                                   .can_get_source_file_name = 1};
  const jvmtiEventCallbacks callbacks = {
      .Breakpoint = on_breakpoint, .Exception = on_exception, .ClassPrepare = on_class};
  if ((*tool)->AddCapabilities(tool, &needs) != 0 ||
      (*tool)->SetEventCallbacks(tool, &callbacks, sizeof callbacks) != 0)
    return JNI_ERR;
  const jvmtiEvent events[] = {JVMTI_EVENT_BREAKPOINT, JVMTI_EVENT_EXCEPTION, JVMTI_EVENT_CLASS_PREPARE};
  for (size_t i = 0; i < sizeof events / sizeof *events; ++i)
    (*tool)->SetEventNotificationMode(tool, JVMTI_ENABLE, events[i], NULL);
  return JNI_OK;
}
